package secret_test

import (
	"testing"

	"github.com/daybook/daybook/internal/secret"
)

func TestLooselyTypedPrivateTags(t *testing.T) {
	for _, opening := range []string{"<private >", "< private>", "< Private\t>", "<private\n>", `<private reason="pay">`} {
		for _, closing := range []string{"</private>", "</private >", "</ private>", "< / PRIVATE >", `<\private>`, "<private/>"} {
			text := "a " + opening + "b" + closing + " c"
			if got, _ := secret.Redact(text); got != "a  c" || secret.Unclosed(text) {
				t.Errorf("%q became %q", text, got)
			}
		}
		if !secret.Unclosed("a " + opening + "b") {
			t.Errorf("%q is taken as closed", opening)
		}
	}
}

func TestPlaceholdersAreNotPrivateTags(t *testing.T) {
	for _, text := range []string{"ssh -i <private key> a", "<private-ip>", "<privateKey>a</privateKey>", "`<private >`", "<private/>", "a < private and b = c > d"} {
		if got, _ := secret.Redact(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
