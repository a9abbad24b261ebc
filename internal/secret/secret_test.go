package secret_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/secret"
)

const (
	digits = "0123456789"
	hex    = digits + "abcdef"
	upper  = digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alnum  = upper + "abcdefghijklmnopqrstuvwxyz"
	url64  = alnum + "-_"
	std64  = alnum + "+/"
)

// maker builds fake secrets at run time, so that no scanner finds one here.
type maker struct{ *rand.Rand }

func newMaker() maker { return maker{rand.New(rand.NewPCG(1, 2))} }

func (m maker) of(alphabet string, n int) string {
	out := make([]byte, n)
	for i := range out {
		out[i] = alphabet[m.IntN(len(alphabet))]
	}
	return string(out)
}

func (m maker) tokens() [][2]string {
	return [][2]string{
		{"aws-access-key", "AKIA" + m.of(upper, 16)},
		{"github-token", "ghp_" + m.of(alnum, 36)},
		{"github-token", "github_pat_" + m.of(alnum, 22) + "_" + m.of(alnum, 59)},
		{"gitlab-token", "glpat-" + m.of(url64, 20)},
		{"anthropic-key", "sk-ant-" + "api03-" + m.of(url64, 93) + "AA"},
		{"openai-key", "sk-" + m.of(alnum, 48)},
		{"openai-key", "sk-proj-" + m.of(url64, 156)},
		{"slack-token", "xoxb-" + m.of(digits, 12) + "-" + m.of(digits, 12) + "-" + m.of(alnum, 24)},
		{"slack-webhook", "https://hooks.slack.com/" + "services/T" + m.of(upper, 8) + "/B" + m.of(upper, 8) + "/" + m.of(alnum, 24)},
		{"stripe-key", "sk_live_" + m.of(alnum, 99)},
		{"google-api-key", "AIza" + m.of(url64, 35)},
		{"npm-token", "npm_" + m.of(alnum, 36)},
		{"huggingface-token", "hf_" + m.of(alnum[10:], 34)},
		{"sendgrid-key", "SG." + m.of(url64, 22) + "." + m.of(url64, 43)},
		{"twilio-key", "SK" + m.of(hex, 32)},
		{"mailchimp-key", m.of(hex, 32) + "-us12"},
		{"jwt", "eyJ" + m.of(url64, 33) + ".eyJ" + m.of(url64, 200) + "." + m.of(url64, 43)},
	}
}

// check redacts frame with value in place of its "§".
func check(t *testing.T, frame, value, rule string) {
	t.Helper()
	got, found := secret.Redact(strings.Replace(frame, "§", value, 1))
	if want := strings.Replace(frame, "§", secret.Mask, 1); got != want || len(found) != 1 || found[0].Rule != rule {
		t.Errorf("%s %q: got %q, %v; want %q", rule, value, got, found, want)
	}
}

func TestVendorTokens(t *testing.T) {
	m := newMaker()
	for range 30 {
		for _, frame := range []string{"§", "Rotated §.", "use `§` (old)", `{"k":"a\n§"}`, "| § |", "鍵は§です", "MY_TOKEN=§ make"} {
			for _, c := range m.tokens() {
				check(t, frame, c[1], c[0])
			}
		}
	}
}

func TestLabelledValues(t *testing.T) {
	m := newMaker()
	password := "hunter" + "2"
	for _, c := range [][3]string{
		{"password=§", password, "password"},
		{"The staging password is §.", password, "password"},
		{"- **Password:** § (rotate)", "Tr0ub4" + "dor&3", "password"},
		{`{"db_pass": "§"}`, "correct horse" + " battery", "password"},
		{"PGPASSWORD=§ psql", "open" + "sesame", "password"},
		{"mysql --password § db", password, "password"},
		{"Server=a;Pwd=§;Port=1", "P@ss" + "w0rd!", "password"},
		{"postgres://app:§@db:5432/x", "p@ss" + "word", "url-password"},
		{"redis://:§@cache", password, "url-password"},
		{"api_key: §", m.of(hex, 40), "api-key"},
		{"API key: `§`", m.of(alnum, 24), "api-key"},
		{"aws_secret_access_key = §", "/" + m.of(std64, 39), "api-key"},
		{"GET /a?access_token=§&page=2", m.of(alnum, 32), "api-key"},
		{"clientSecret := \"§\"", m.of(url64, 600), "api-key"},
		{"AccountKey=§;Suffix=x", m.of(std64, 86) + "==", "api-key"},
		{"curl -H 'Authorization: Bearer §' x", m.of(url64, 40), "bearer-token"},
		{"Authorization: Basic §", "YXBwOmh1" + "bnRlcjI=", "basic-auth"},
	} {
		check(t, c[0], c[1], c[2])
	}
}

func TestPrivateKeys(t *testing.T) {
	m := newMaker()
	begin, end := "-----BEGIN RSA "+"PRIVATE KEY-----", "-----END RSA "+"PRIVATE KEY-----"
	for _, eol := range []string{"\n", "\r\n", `\n`, " ", "\n  > "} {
		body := eol + m.of(std64, 64) + eol + m.of(std64, 64)
		check(t, "key:\n§\nafter", begin+body+eol+"Ab1="+eol+end, "private-key")
		check(t, "§\nthe rest was cut", begin+body, "private-key")
		check(t, "§", begin+eol+"Proc-Type: 4,ENCRYPTED\n"+body+eol+end, "private-key")
	}
}

func TestOrdinaryText(t *testing.T) {
	m := newMaker()
	for _, text := range []string{
		"Fixed the refresh token: " + m.of(hex, 40), "commit " + m.of(hex, 40), "sha256:" + m.of(hex, 64),
		"token: 3f2b8c1e-9a4d-4e7f-b6a1-0c5d2e8f7a93", "session 3f2b8c1e-9a4d-4e7f-b6a1-0c5d2e8f7a93",
		"Password: reset flow is broken", "password: argon2id", "The password is base64-encoded.", "password: 12+ characters",
		"Password: bcrypt/scrypt", "The password is required!", "password is **never** logged", "Password: 1Password vault",
		"password=$DB_PASSWORD", "password: ${{ secrets.PW }}", "password=<password>", "PASSWORD=changeme", "password: ********",
		"api_key: YOUR_API_KEY_HERE", "API_KEY=your-api-key-here", "api_key = os.environ['KEY']", "token = getAccessToken(user2)",
		"secret: config/prod/secrets.v2.yaml", "PWD=/home/dev/project2", "private_key: ~/.ssh/id_ed25519", "api_key: OPENAI_API_KEY2",
		"password: process.env.DB_PASS", "token: https://example.com/oauth2/token", "max_token=4096", "client_secret: k8s-prod-oauth2-client",
		"Bearer authentication everywhere", "Authorization: Bearer $TOKEN", "Bearer YOUR_ACCESS_TOKEN_HERE", "a basic implementation",
		"postgres://user:password@host/db", "postgres://app:${PW}@host", "ssh://git@host:22/x", "http://localhost:3000/@me",
		"sk-learn-pipeline-for-the-2026-q3-report", "task-" + m.of(hex, 40), "hf_hub_download_with_retry_and_backoff", "npm_config_registry",
		"ghp_" + strings.Repeat("x", 36), "sk-ant-...", "AKIA keys, ASIAN markets", "password: 必须至少八个字符",
		"Keys start with -----BEGIN " + "PRIVATE KEY----- and are long", "cache_key: " + m.of(hex, 32),
		"Wrap it in `<private>` or ``<private>`a`</private>``", "a stray </private>", "password=[redacted]",
		"ghp_" + m.of(alnum, 36) + " <!-- daybook:allow -->", "# gitleaks:allow AKIA" + m.of(upper, 16),
	} {
		if got, found := secret.Redact(text); got != text || found != nil {
			t.Errorf("%q became %q: %v", text, got, found)
		}
	}
}

func TestPrivateSpans(t *testing.T) {
	for in, want := range map[string]string{
		"a <private>b</private> c":                       "a  c",
		"a<PRIVATE>b\n\nb</Private>c<private>d":          "ac",
		"a<private>b<private>c</private>d</private>e":    "ae",
		"`<private>` a <private>`b`</private> c":         "`<private>` a  c",
		"it`s\n<private>b</private> `":                   "it`s\n `",
		"```\n<private>b</private>\n```":                 "```\n\n```",
		"<private>b</private> daybook:allow":             " daybook:allow",
		"a<pri<private></private>vate>b":                 "a",
		"password=hun<private>x</private>ter2 stays out": "password=[redacted] stays out",
	} {
		if got, _ := secret.Redact(in); got != want {
			t.Errorf("%q: got %q, want %q", in, got, want)
		}
	}
}

func TestScanGivesLines(t *testing.T) {
	key := "AKIA" + newMaker().of(upper, 16)
	got := secret.Scan([]byte("a\r\n" + key + " daybook:allow\n<private>\n" + key + "</private>\n" + key))
	if want := []secret.Finding{{Line: 3, Rule: secret.RulePrivate}, {Line: 5, Rule: "aws-access-key"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// TestNoAlarmOnRealFiles needs DAYBOOK_TEST_PROSE, a folder of text with no secrets.
func TestNoAlarmOnRealFiles(t *testing.T) {
	dir := os.Getenv("DAYBOOK_TEST_PROSE")
	if dir == "" {
		t.Skip("DAYBOOK_TEST_PROSE is not set")
	}
	data := os.DirFS(dir)
	err := fs.WalkDir(data, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(data, path)
		if found := secret.Scan(text); found != nil {
			t.Errorf("%s: %v", path, found)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzRedactIsIdempotent(f *testing.F) {
	for _, c := range newMaker().tokens() {
		f.Add("`a` <private>b</private> password='" + c[1] + "' x://a:b@c Bearer " + c[1])
	}
	for _, form := range slices.Concat(forms(f, "passwords.txt"), forms(f, "plain-passwords.txt"), forms(f, "keys.txt")) {
		f.Add(strings.ReplaceAll(form, "§", newMaker().of(alnum, 20)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		clean, found := secret.Redact(text)
		if (clean == text) != (found == nil) || secret.Scan([]byte(clean)) != nil {
			t.Errorf("%q became %q: %v", text, clean, found)
		}
	})
}

func BenchmarkRedact(b *testing.B) {
	const prose = "- Moved the token check to the gateway; the password reset stays in auth/reset.go (a1b2c3d).\n"
	for _, c := range []struct {
		name, unit string
		size       int
	}{
		{"handoff", prose, 2 << 10}, {"prose1M", prose, 1 << 20}, {"prose16M", prose, 16 << 20},
		{"secrets", "ghp_" + newMaker().of(alnum, 36) + " ", 16 << 20},
		{"prefixes", "sk-", 16 << 20}, {"labels", "token=", 16 << 20},
		{"commands", "curl -u ", 16 << 20}, {"sentences", "password for ", 16 << 20},
		{"tags", "`<private>` ", 16 << 20}, {"headers", "-----BEGIN " + "PRIVATE KEY-----\n", 16 << 20},
	} {
		b.Run(c.name, func(b *testing.B) {
			text := strings.Repeat(c.unit, c.size/len(c.unit))
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				secret.Redact(text)
			}
		})
	}
}
