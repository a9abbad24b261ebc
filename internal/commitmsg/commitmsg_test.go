package commitmsg

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestDefuse(t *testing.T) {
	for text, want := range map[string]string{
		"Could not fix #12 yet [skip ci]":                  "Could not fix no. 12 yet (skip ci)",
		"Closes: acme/shop#7, resolves GH-8 and AB#9":      "Closes: acme/shop no. 7, resolves no. 8 and AB no. 9",
		"Fixes https://example.com/a/b/-/issues/3, see !4": "Fixes https://example.com/a/b no. 3, see no. 4",
		"SHOP-1 stays, but this fixes SHOP-2 and SHOP-3":   "SHOP-1 stays, but this fixes SHOP 2 and SHOP 3",
		"SHOP-1 #close #time 2h":                           "SHOP-1 close time 2h",
		"Asked @ops, @@acme/infra and (@sec)":              "Asked ops, acme/infra and (sec)",
		"***NO_CI*** skip-checks: true +semver: major":     "***no CI*** skip checks true semver, major",
		"BREAKING CHANGE: none":                            "BREAKING CHANGE, none",
		"Mail ops@example.com about C# and UTF-8!":         "Mail ops@example.com about C# and UTF-8!",
	} {
		if got := Defuse(text); got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func firstLines(s Style, summary string) string {
	return strings.TrimSuffix(s.Message(summary, "T: 1"), "\n\nT: 1\n")
}

func TestTemplates(t *testing.T) {
	for _, c := range []struct{ template, branch, summary, want string }{
		{"[{ticket}] {summary}", "feat/shop-12-login", "Done.", "[SHOP-12] Done"},
		{"[{ticket}] {summary}", "main", "Done", "Done"},
		{"{ticket}: {summary}", "main", "Done", "Done"},
		{"{ticket:OPS-1}: {summary}", "main", "Done", "OPS-1: Done"},
		{"{summary} (#{ticket})", "fix-12-login", "Done", "Done (#12)"},
		{"{summary} #{ticket}", "12-login", "A partial fix", "A partial fix… #12"},
		{"{summary}\n\nOn {branch}", "fix-#12", "fixup! {branch}", "fixup {branch}\n\nOn fix-no. 12"},
		{"{ticket}", "main", "Done", "daybook: Done"},
	} {
		if got := firstLines(Style{Template: c.template, Branch: c.branch}, c.summary); got != c.want {
			t.Errorf("%q on %s: got %q, want %q", c.template, c.branch, got, c.want)
		}
	}
	for _, bad := range []string{"{title}", "x\n\nDaybook-Setup: 1"} {
		if CheckTemplate(bad) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

type folder map[string]string

func (f folder) Read(path string) ([]byte, error) { return []byte(f[path]), nil }
func (f folder) List(string) ([]string, error)    { return slices.Sorted(maps.Keys(f)), nil }

func TestConventions(t *testing.T) {
	const summary = "Moved the Token checks into the API gateway."
	const plain = "moved the Token checks into the API gateway"
	history := func(texts ...string) (recent []Subject) {
		for _, text := range texts {
			recent = append(recent, Subject{Text: text})
		}
		return recent
	}
	for name, c := range map[string]struct {
		files  folder
		recent []Subject
		want   string
	}{
		"plain history":     {nil, history("net/http: add a thing", "Fix it", "fix: one"), "daybook: Moved the Token checks into the API gateway"},
		"history":           {nil, history("feat: a", "Oops", "fix!: b"), "chore: " + plain},
		"scopes and docs":   {nil, history("feat(api): a", "docs: b"), "docs(daybook): " + plain},
		"preset":            {folder{"commitlint.config.js": "export default {extends: ['@commitlint/config-conventional']}"}, nil, "chore(daybook): " + plain},
		"angular":           {folder{".commitlintrc": "extends: ['@commitlint/config-angular']"}, nil, "docs(daybook): " + plain},
		"a dependency only": {folder{"package.json": `{"devDependencies": {"commitlint": "19"}}`}, nil, "daybook: Moved the Token checks into the API gateway"},
		"pre-commit":        {folder{".pre-commit-config.yaml": "- id: conventional-pre-commit"}, nil, "chore(daybook): " + plain},
		"json": {folder{"package.json": `{"commitlint": {"rules": {"header-max-length": [2, "always", 40], "scope-enum": [2, "always", ["api"]],
			"subject-case": [2, "always", "lower-case"]}}}`}, nil, "chore: moved the token checks into…"},
		"yaml": {folder{".commitlintrc.yml": "rules:\n  type-enum:\n    - 2\n    - always\n    - - feat\n      - docs # pages\n  scope-empty: [2, never]\n" +
			"  scope-enum: [2, always, [api, repo]]\n  subject-case: [2, always, sentence-case]\n"}, nil, "docs(repo): Moved the Token checks into the API gateway"},
		"off": {folder{"commitlint.config.ts": "rules: {'type-enum': [RuleConfigSeverity.Disabled, 'always', ['x']]}"}, nil, "chore(daybook): " + plain},
	} {
		if got := firstLines(Style{Conventions: Detect(c.files, c.recent)}, summary); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTemplateMakesNoDirectiveOfASummary(t *testing.T) {
	if got := (Style{Template: "[{summary}]"}).Message("skip ci", "Daybook-Session: s"); strings.Contains(got, "[skip ci]") {
		t.Errorf("got %q", got)
	}
}
