package wording

import "testing"

func TestSimilarity(t *testing.T) {
	if got := Similarity(WordSet("rotate the signing keys"), WordSet("Rotate the API keys")); got != 0.75 {
		t.Errorf("got %v", got)
	}
}

func TestSameText(t *testing.T) {
	for _, pair := range [][2]string{
		{"a != b", "a = b"}, {"x := 1", "x = 1"}, {"a -> b", "a > b"}, {"if !ready", "if ready"}, {"a * b", "a / b"}, {"use .env", "use env"},
		{"tar -v", "tar -V"}, {"pass --force", "pass force"}, {"the _id field", "the id field"}, {"foo_bar", "foobar"}, {"1.5 s", "1,5 s"},
		{"in ~/bin", "in /bin"}, {"match *.go", "match .go"}, {"a ?? b", "a b"}, {"a?.b", "a.b"}, {"i--", "i"},
		{"is `[]string`", "is `string`"}, {"is `string?`", "is `string`"}, {"split on `,`", "split on `;`"}, {"use `\"`", "use `'`"}, {"in [0, n)", "in [0, n]"},
	} {
		if SameText(pair[0], pair[1]) {
			t.Errorf("%q and %q are the same", pair[0], pair[1])
		}
	}
	for _, pair := range [][2]string{
		{"Rotate the keys", "**rotate**  the\n_keys_. #auth"}, {"*two words*, here", "_two words_, here"}, {"snake_case", `snake\_case`},
		{"`a!=b`", "a != b"}, {"follow-up", "follow up"}, {"Done — really!", "done - really"}, {"don't (ever)", "don’t, ever"}, {"Vraiment ?", "vraiment"},
		{"is `[]string`", `is \[\]string`}, {"call `run()`", "call run"}, {"see [the docs]", "see (the docs)"},
	} {
		if !SameText(pair[0], pair[1]) {
			t.Errorf("%q has %q, and %q has %q", pair[0], Signs(pair[0]), pair[1], Signs(pair[1]))
		}
	}
}
