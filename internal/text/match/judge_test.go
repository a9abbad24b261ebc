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
		older             entry.Entry
		text, rejected    string
		reverses, certain bool
	}{
		{redis, "Keep sessions in Postgres", "", true, true},
		{redis, "Move sessions from Redis to Postgres", "", true, true},
		{redis, "Put the session in a signed cookie", "", true, true},
		{redis, "Archive old sessions in Postgres", "", true, false},
		{redis, "Use Postgres", "", true, false},
		{redis, "Load analytics events into Postgres", "", false, false},
		{redis, "Never keep sessions in Postgres", "", false, false},
		{redis, "Keep sessions in Redis, not Postgres", "", false, false},
		{redis, "Do not move sessions to Postgres", "", false, false},
		{redis, "Expire sessions after a day", "", false, false},
		{plain, "Keep sessions in Postgres", "Redis", true, false},
		{plain, "Replace Redis with Postgres for sessions", "", true, false},
		{plain, "Queue jobs in Postgres", "Redis", false, false},
		{skip, "Cache tokens in Redis after all", "", true, false},
		{skip, "Cache tokens in memory", "", false, false},
		{skip, "Cache tokens in memory instead of Redis", "", false, false},
	} {
		how, reverses := Reverses(&entry.Entry{Kind: entry.Decision, Text: c.text, Rejected: c.rejected}, &c.older)
		if reverses != c.reverses || how.Certain != c.certain {
			t.Errorf("%q after %q: reverses %v, certain %v", c.text, c.older.Text, reverses, how.Certain)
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
		"Nie cgo verwenden": true, "The staging database is slow": false, "For now, never rerun the suite": false, "The parsers do not agree": false,
	} {
		if IsRule(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
