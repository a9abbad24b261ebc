package terms

import (
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	for text, want := range map[string]string{
		"Why were the tokens rotating?":     "token rotat",
		"refreshToken HTTPServer __max_age": "refresh token http server max age",
		"URLs s3 oauth2 a3f1c9":             "url s3 oauth 2 a3f1c9",
		"internal/auth/jwt.go":              "intern auth jwt go",
		"we chose it; it won’t break":       "choos break",
		"the gateway's key":                 "gateway key",
		"Café Straße ＡＰＩ cafe\u0301":        "cafe strass api cafe",
		"用Redis缓存池":                         "用 redi 缓存 存池",
		"ｻｰﾊﾞｰ":                             "サー ーバ バー",
		"Миграции":                          "миграц",
		"\xff ⚠️ _":                         "",
	} {
		if got := strings.Join(Of(text), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestEverydayKnowsTheStemOfEachListedWord(t *testing.T) {
	for word := range everyday() {
		if stem := Stem(word); stem != "" && !Everyday(stem) {
			t.Errorf("%s has the stem %s", word, stem)
		}
	}
	if Everyday(Stem("gateway")) {
		t.Error("gateway is an everyday word")
	}
}
