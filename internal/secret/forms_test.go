package secret_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/secret"
)

// forms returns the lines of a file in testdata, with "⏎" as a newline.
func forms(t testing.TB, name string) []string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for line := range strings.Lines(string(data)) {
		line = strings.TrimRight(line, "\r\n")
		if line != "" && !strings.HasPrefix(line, "# ") {
			lines = append(lines, strings.ReplaceAll(line, "⏎", "\n"))
		}
	}
	return lines
}

// checkForms wants each value, and nothing else, masked in each form of the file.
func checkForms(t *testing.T, name string, values ...string) {
	t.Helper()
	for _, form := range forms(t, name) {
		for _, value := range values {
			for _, frame := range []string{"%s", "- Tried this:\n```\n%s\n```\nand it worked"} {
				framed := strings.Replace(frame, "%s", form, 1)
				got, _ := secret.Redact(strings.ReplaceAll(framed, "§", value))
				if got != strings.ReplaceAll(framed, "§", secret.Mask) {
					t.Errorf("%q with %.20q: got %.200q", form, value, got)
					break
				}
			}
		}
	}
}

func TestPasswordsInProseAndCommands(t *testing.T) {
	checkForms(t, "passwords.txt", "hunter"+"2", "Fake"+"Pw2026!", "n0t-my-"+"Own", "F4ke#"+"pa55")
}

func TestAdminAndPassword(t *testing.T) {
	check(t, "Grafana is on port 3000 (admin / §)", "Fake"+"Pw2026", "password")
}

func TestPasswordBelowItsLabelWithCRLF(t *testing.T) {
	check(t, "- Password: \r\n  - §\r\n- User: dana", "hunter"+"2", "password")
}

func TestPlainWordsWhereOnlyAPasswordFits(t *testing.T) {
	checkForms(t, "plain-passwords.txt", "open"+"sesame", "fake-blue"+"-tiger-42", "hunter"+"2")
}

func TestKeysInProseAndCommands(t *testing.T) {
	m := newMaker()
	for range 5 {
		checkForms(t, "keys.txt", m.of(hex, 32), m.of(alnum, 40), m.of(hex, 128), m.of(alnum, 400))
	}
}

func TestShortRandomValues(t *testing.T) {
	checkForms(t, "short-keys.txt", "Zq7vLm"+"2Kx9Tp", "h4Tn8w"+"Qe1Rb6yU")
}

func TestLookalikesStay(t *testing.T) {
	m := newMaker()
	fill := strings.NewReplacer("§hex", m.of(hex, 32), "§sha", m.of(hex, 40), "§uuid", "3f2b8c1e-9a4d-4e7f-b6a1-0c5d2e8f7a93")
	for _, form := range forms(t, "ordinary.txt") {
		text := fill.Replace(form)
		if got, found := secret.Redact(text); got != text {
			t.Errorf("%q became %q: %v", text, got, found)
		}
	}
}

func TestPasswordsWithASlashInURLs(t *testing.T) {
	for _, password := range []string{"fake/" + "pw", "Fa/ke+" + "9/x==", "/fake" + "9x", "12/fake" + "9x", "f@ke/" + "pw9"} {
		check(t, "postgres://app:§@db:5432/x", password, "url-password")
	}
	check(t, "see https://ci:§@git.internal/a/b.git", "Fake/"+"9x", "url-password")
}

func TestMoreVendorTokens(t *testing.T) {
	m := newMaker()
	for range 30 {
		for _, c := range [][2]string{
			{"discord-token", "M" + m.of(alnum, 25) + "." + m.of(url64, 6) + "." + m.of(url64, 38)},
			{"telegram-token", m.of(digits, 10) + ":AA" + m.of(url64, 33)},
			{"atlassian-token", "ATATT" + "3xFfGF0" + m.of(url64, 171) + "=" + m.of(upper, 8)},
			{"sentry-token", "sntrys_" + "eyJ" + m.of(std64, 120) + "=_" + m.of(std64, 43)},
			{"sentry-token", "sntryu_" + m.of(hex, 64)},
			{"databricks-token", "dapi" + m.of(hex, 32) + "-2"},
			{"doppler-token", "dp.st." + "prd." + m.of(alnum, 43)},
			{"azure-client-secret", m.of(alnum, 3) + "8Q~" + m.of(url64, 34)},
			{"terraform-token", m.of(alnum, 14) + ".atlasv1." + m.of(alnum, 67)},
			{"airtable-token", "pat" + m.of(alnum, 14) + "." + m.of(hex, 64)},
			{"notion-token", "ntn_" + m.of(digits, 11) + m.of(alnum, 35)},
			{"fly-token", "fm2_" + m.of(std64, 300)},
		} {
			for _, frame := range []string{"§", "Rotated §.", "use `§` (old)", "| § |"} {
				check(t, frame, c[1], c[0])
			}
		}
		check(t, "https://api.telegram.org/bot§/getMe", m.of(digits, 10)+":AA"+m.of(url64, 33), "telegram-token")
		check(t, "https://discord.com/api/"+"webhooks/§", m.of(digits, 18)+"/"+m.of(url64, 68), "webhook-url")
	}
}

// A line that took Redact all its rounds would be masked whole.
func TestManySecretsOnOneLine(t *testing.T) {
	for _, form := range forms(t, "passwords.txt") {
		text := strings.Repeat(strings.ReplaceAll(form, "§", "hunter"+"2")+" ; ", 100)
		if got, _ := secret.Redact(text); got == secret.Mask {
			t.Errorf("%q, repeated, was masked whole", form)
		}
	}
}

// Forms that are cut short and run together reach the bounds of every rule.
func TestBrokenForms(t *testing.T) {
	m := newMaker()
	all := slices.Concat(forms(t, "passwords.txt"), forms(t, "plain-passwords.txt"), forms(t, "keys.txt"),
		forms(t, "short-keys.txt"), forms(t, "ordinary.txt"))
	for _, form := range all {
		form = strings.ReplaceAll(form, "§", m.of(alnum, 16))
		for cut := range len(form) {
			other := all[m.IntN(len(all))]
			for _, text := range []string{form[:cut], form[:cut] + other[m.IntN(len(other)):]} {
				if clean, _ := secret.Redact(text); secret.Scan([]byte(clean)) != nil {
					t.Errorf("%q became %q", text, clean)
				}
			}
		}
	}
}
