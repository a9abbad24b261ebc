package match

import (
	"testing"

	"github.com/daybook/daybook/entry"
)

func TestReverses(t *testing.T) {
	redis := entry.Entry{Kind: entry.Decision, Text: "Keep sessions in Redis", Rejected: "Postgres, because it is slower; signed cookies"}
	plain := entry.Entry{Kind: entry.Decision, Text: "Keep sessions in Redis"}
	skip := entry.Entry{Kind: entry.Skip, Text: "Caching tokens in Redis"}
	for _, c := range []struct {
		older          entry.Entry
		text, rejected string
		want           Odds
	}{
		{redis, "Keep sessions in Postgres", "", Certain},
		{redis, "Store sessions in Postgres", "", Certain},
		{redis, "Move sessions from Redis to Postgres", "", Certain},
		{redis, "Replace Redis with Postgres", "", Certain},
		{redis, "Put the session in a signed cookie", "", Certain},
		{redis, "Switch logins to Postgres", "", Likely},
		{redis, "Archive old sessions in Postgres", "", Possible},
		{redis, "Use Postgres", "", Possible},
		{redis, "Load analytics events into Postgres", "", 0},
		{redis, "Queue jobs in Postgres", "Redis", 0},
		{redis, "Never keep sessions in Postgres", "", 0},
		{redis, "Keep sessions in Redis, not Postgres", "", 0},
		{redis, "Keep sessions in Redis until Postgres is tuned", "", 0},
		{redis, "Sessions stay in Redis; Postgres was considered again", "", 0},
		{redis, "Do not move sessions to Postgres", "", 0},
		{redis, "Expire sessions after a day", "", 0},
		{rejecting("Store session data in Redis", "Postgres"), "Store billing data in Postgres", "", 0},
		{rejecting("EU tenant data is stored in Frankfurt", "Virginia"), "US tenant data is stored in Virginia", "", Possible},
		{rejecting("Use Jest for frontend unit tests", "Playwright"), "Use Playwright for frontend end-to-end tests", "", Possible},
		{plain, "Keep sessions in Postgres", "Redis", Likely},
		{plain, "Replace Redis with Postgres for sessions", "", Likely},
		{plain, "Queue jobs in Postgres", "Redis", 0},
		{skip, "Cache tokens in Redis after all", "", Likely},
		{skip, "Cache tokens in memory", "", 0},
		{skip, "Cache tokens in memory instead of Redis", "", 0},
	} {
		how, reverses := Reverses(&entry.Entry{Kind: entry.Decision, Text: c.text, Rejected: c.rejected}, &c.older)
		if reverses != (c.want != 0) || reverses && how.Odds != c.want {
			t.Errorf("%q after %q: reverses %v with odds %d, want %d", c.text, c.older.Text, reverses, how.Odds, c.want)
		}
	}
}

func rejecting(text, rejected string) entry.Entry {
	return entry.Entry{Kind: entry.Decision, Text: text, Rejected: rejected}
}

func TestFinishedBy(t *testing.T) {
	work := NewWork([]*entry.Entry{{Text: "Add pagination to the orders endpoint"}, {Text: "Dark mode colours are wrong on Safari"}})
	for subject, want := range map[string]bool{
		"feat: add pagination to the orders endpoint": true, "Add pagination to the customers endpoint": false,
		"Fix dark mode colours on Safari": true, "Add failing test for dark mode colours on Safari": false, "Start on dark mode colours": false,
	} {
		if _, got := work.FinishedBy(subject, "", func(int) bool { return true }); got != want {
			t.Errorf("%q: want %v", subject, want)
		}
	}
}

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want Verdict
	}{
		{"The integration tests need Docker", "Integration tests need Docker running", Repeats},
		{"Migrations need a running Docker daemon", "Start Docker before you apply the migrations", MayRepeat},
		{"Backups run at night on the replica", "Backups run at night on the EU replica", MayRepeat},
		{"The EU tenant is billed on day 15", "The US tenant is billed on day 28", Conflicts},
		{"Requests time out after 30 seconds", "Requests time out after 60 seconds", Conflicts},
		{"Workers retry a job three times", "Workers retry a job five times", Conflicts},
		{"Alice owns the billing service", "Bob owns the billing service", Conflicts},
		{"Run the unit tests with make test", "Run the integration tests with make test-integration", Conflicts},
		{"Run migrations before the deploy", "Run migrations after the deploy", Conflicts},
		{"The cache is shared between tenants", "The cache is not shared between tenants", Conflicts},
		{"Port 80 forwards to 8080", "Port 8080 forwards to 80", Conflicts},
		{"It reads from the queue and writes to the cache", "It reads from the cache and writes to the queue", Conflicts},
		{"The staging database is slow", "Invoices are sent by mail", Unrelated},
	} {
		if got, back := Compare(c.a, c.b, false), Compare(c.b, c.a, false); got != c.want || back != c.want {
			t.Errorf("%q and %q: got %d and %d, want %d", c.a, c.b, got, back, c.want)
		}
	}
	if Compare("The EU tenant is billed on day 15", "Billing for the US happens on the 28th", true) != Conflicts {
		t.Error("the model's word has overruled a name and a number")
	}
}

func TestIsRule(t *testing.T) {
	for text, want := range map[string]bool{
		"Never use cgo": true, "Prices must be in cents": true, "Don't log request bodies": true, "In tests, avoid the network": true,
		"No force pushes to main": true, "Every migration needs a down step": true, "The job never ran last week": false, "We must have broken it": false,
		"Nie cgo verwenden": true, "The staging database is slow": false, "For now, never rerun the suite": false, "The parsers do not agree": false,
	} {
		if IsRule(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
