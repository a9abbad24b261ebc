package index

import (
	"slices"
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/index/segment"
)

const today = "2026-12-25"

// notes is the memory of an invented web shop.
func notes() []Doc {
	return []Doc{
		{ID: "gateway", Kind: "decision", Date: "2026-09-01", Text: "Validate tokens in the gateway", Detail: "One place to rotate keys. Rejected: middleware, because it runs after routing", Tags: []string{"auth"}},
		{ID: "postgres", Kind: "decision", Date: "2026-03-02", Until: "2026-10-05", Closed: true, Text: "Use PostgreSQL as the orders database"},
		{ID: "dynamo", Kind: "decision", Date: "2026-10-05", Text: "Move orders to DynamoDB", Detail: "Writes outgrew one primary"},
		{ID: "redis", Kind: "skip", Date: "2026-12-10", Until: "2027-01-10", Text: "Redis: operations will not host it"},
		{ID: "refresh", Kind: "thread", Date: "2026-12-23", Text: "refreshToken is dropped on Android after a cold launch", Tags: []string{"auth", "mobile"}},
		{ID: "ttl-old", Kind: "decision", Date: "2026-11-02", Text: "Login sessions expire hourly"},
		{ID: "ttl-new", Kind: "decision", Date: "2026-11-09", Text: "Login sessions expire after 15 minutes without activity on any device"},
		{ID: "webhook", Kind: "note", Date: "2026-08-14", Text: "Stripe retries webhooks for three days, so internal/billing/webhook.go must be idempotent"},
		{ID: "rate", Kind: "note", Date: "2026-07-01", Text: "The carrier's rate limit is 40 requests a second"},
		{ID: "limit", Kind: "note", Date: "2026-07-01", Text: "Limit the interest rate field"},
		{ID: "cafe", Kind: "note", Text: "Die Größe des Café-Menüs ist fest"},
		{ID: "chinese", Kind: "note", Text: "数据库连接池的上限是二十"},
		{ID: "korean", Kind: "note", Text: "결제는 서버에서 검증한다"},
		{ID: "russian", Kind: "note", Text: "Миграции запускаются вручную"},
		{ID: "freeze", Kind: "note", Date: "2026-11-20", Until: "2026-12-01", Text: "Deploy freeze for the November sale"},
		{ID: "suite", Kind: "note", Date: "2026-06-01", Text: "Run the tests with make check before you commit and push"},
		{ID: "export", Kind: "session", Date: "2026-12-24", Block: 1, Text: "Profiled the invoice export"},
		{ID: "fonts", Kind: "session", Date: "2026-12-24", Block: 1, Text: "The slowness came from embedding fonts on every page"},
		{ID: "images", Kind: "session", Date: "2026-12-15", Block: 2, Text: "Slowness came from images"},
		{ID: "github", Kind: "blocker", Date: "2026-12-20", Text: "Waiting for authorisation of the GitHub app"},
	}
}

func TestBestHit(t *testing.T) {
	ix := Memory(notes())
	for query, want := range map[string]string{
		"where are we validating a token?": "gateway",
		"why not middleware":               "gateway",
		"refresh token":                    "refresh",
		"REFRESH_TOKEN":                    "refresh",
		"rateLimit":                        "rate",
		"github":                           "github",
		"billing/webhook.go":               "webhook",
		"#mobile":                          "refresh",
		"grosse cafe":                      "cafe",
		"连接池多大":                            "chinese",
		"池":                                "chinese",
		"결제 검증":                            "korean",
		"миграция":                         "russian",
		"slowness on 15 December":          "images",
		"slowness last week":               "images",
		"when do login sessions expire":    "ttl-new",
	} {
		if got := ids(find(t, ix, Query{Text: query, Today: today})); len(got) == 0 || got[0] != want {
			t.Errorf("%q: got %v, want %s first", query, got, want)
		}
	}
}

func TestBlockLendsItsSubject(t *testing.T) {
	got := ids(find(t, Memory(notes()), Query{Text: "invoice slowness"}))
	equal(t, got[2], "images")
}

func TestReplacedDecisionRanksBelowItsSuccessor(t *testing.T) {
	r := find(t, Memory(notes()), Query{Text: "PostgreSQL orders database", All: true, Today: today})
	equal(t, ids(r), []string{"dynamo", "postgres"})
	equal(t, r.Hits[0].Score > r.Hits[1].Score, true)
}

func TestFilters(t *testing.T) {
	ix := Memory(notes())
	for _, c := range []struct {
		Query
		want string
	}{
		{Query{Text: "orders freeze"}, "dynamo"},
		{Query{Text: "orders freeze", All: true}, "dynamo freeze postgres"},
		{Query{Text: "orders", AsOf: "2026-10-04"}, "postgres"},
		{Query{Text: "orders", AsOf: "2026-10-05"}, "dynamo"},
		{Query{Text: "orders", AsOf: "2026-01-01", All: true}, ""},
		{Query{Text: "freeze", AsOf: "2026-11-30"}, "freeze"},
		{Query{Text: "token", Kinds: []string{"thread", "note"}}, "refresh"},
		{Query{Text: "token", Tags: []string{"#Auth", "mobile"}}, "refresh"},
		{Query{Text: "token", Tags: []string{"none"}}, ""},
		{Query{Text: "token", Since: "2026-12-23"}, "refresh"},
		{Query{Tags: []string{"auth"}}, "gateway refresh"},
		{Query{Text: "what happened yesterday?"}, "export fonts"},
		{Query{Text: "the"}, ""},
	} {
		c.Today = today
		if got := strings.Join(slices.Sorted(slices.Values(ids(find(t, ix, c.Query)))), " "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestCorrections(t *testing.T) {
	ix := Memory(notes())
	for typed, want := range map[string]string{
		"gatewya": "gateway", "agteway": "gateway", "idenpotant": "idempotent", "midleware": "middleware",
		"andriod": "android", "author": "authorisation", "gatewayd": "gateway",
		"gateway": "", "late": "", "5000": "", "kubernetes": "",
	} {
		got := ""
		for _, c := range find(t, ix, Query{Text: typed}).Corrections {
			got += c.To
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestHitSaysWhereAndWhatMatched(t *testing.T) {
	ix := Memory(notes())
	h := find(t, ix, Query{Text: "try middleware"}).Hits[0]
	equal(t, h, Hit{Doc: notes()[0], Score: h.Score, Evidence: h.Evidence, Shared: 1, Complete: true, InDetail: true, Words: []string{"middleware"}})
	h = find(t, ix, Query{Text: "gateway"}).Hits[0]
	equal(t, [2]bool{h.InText, h.InDetail}, [2]bool{true, false})
}

func TestRelevanceInSmallStores(t *testing.T) {
	log := strings.Repeat("12:00:01 INFO worker heartbeat ok\n", 400_000)
	for _, size := range []int{5, 20} {
		ix := Memory(notes()[:size])
		for prompt, want := range map[string]string{
			"the refresh token vanishes on my android phone":  "refresh",
			"can we move token validation into a middleware?": "gateway",
			"why DynamoDB?":   "dynamo",
			"let's use redis": "redis",
			log + "so why is the refresh token dropped?": "refresh",
			"yes":                                         "",
			"run the tests":                               "",
			"looks good, commit and push":                 "",
			"move that function up":                       "",
			"sort the imports in alphabetical order":      "",
			"draw a launch banner for the marketing site": "",
			log: "",
		} {
			got := ""
			for _, h := range find(t, ix, Query{Text: prompt, Today: today}).Hits {
				if h.Passes(MinEvidence) {
					got += h.ID
				}
			}
			if got != want {
				t.Errorf("%d entries, %q: got %q, want %q", size, prompt[max(len(prompt)-60, 0):], got, want)
			}
		}
	}
}

func TestSeveralIndexesScoreAsOne(t *testing.T) {
	q := Query{Text: "token rate limit", Today: today}
	want := find(t, Memory(notes()), q)
	got, err := Search(t.Context(), q, Memory(notes()[:2]), Memory(notes()[2:]))
	equal(t, err, nil)
	for i, h := range got.Hits {
		equal(t, h.Index == 0, h.ID == "gateway")
		got.Hits[i].Index = 0
	}
	equal(t, got, want)
}

func TestFindPeriod(t *testing.T) {
	for text, want := range map[string]string{
		"on 2026-03-05, say":  "2026-03-05 2026-03-05",
		"on 3 June, 2023?":    "2023-06-03 2023-06-03",
		"in February 2024":    "2024-02-01 2024-02-29",
		"in March":            "2026-03-01 2026-03-31",
		"last week":           "2026-12-14 2026-12-20",
		"last month":          "2026-11-01 2026-11-30",
		"on Friday":           "2026-12-18 2026-12-18",
		"in marching order":   " ",
		"it may fail 1/2 way": " ",
	} {
		first, last, _ := strings.Cut(want, " ")
		if got, _ := findPeriod(text, today); got != (period{segment.ParseDay(first), segment.ParseDay(last)}) {
			t.Errorf("%q: got %v, want %s", text, got, want)
		}
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("refreshToken in March 2026 #auth 连接池 gatewya", "Label: text")
	f.Fuzz(func(t *testing.T, query, text string) {
		ix := Memory(append(notes(), Doc{Text: text, Block: 2}, Doc{Text: query, Block: 2}))
		hits := find(t, ix, Query{Text: query, Today: today}).Hits
		for i, h := range hits {
			if !(h.Score > 0) || i > 0 && h.Score > hits[i-1].Score {
				t.Fatalf("hit %d scores %v", i, h.Score)
			}
		}
	})
}
