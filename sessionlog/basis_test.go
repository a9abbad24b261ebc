package sessionlog_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/sessionlog"
)

func TestBasisReadsBack(t *testing.T) {
	full := sessionlog.Seen{
		Entry: sessionlog.Entry{
			ID: "b3254bae64", Kind: entry.Thread, Why: `a, b; 100%2C "c" --> <!-- d: #e`, Detail: "one\nGröße", Tags: []string{"a", "b"},
			Date: "2026-12-01", Updated: "2026-12-02", Confirmed: "2026-12-03", Reopened: "2026-12-04", ClosedOn: "2026-12-05", Reclosed: "2026-12-08", Due: "2026-12-06", Expires: "2026-12-07",
			Closed: true, Superseded: true, Pinned: true, Exact: true, Was: []string{"0123456789", "abcdef0123"}, Conflict: "0123",
		},
		Identity: "77ab0177ab", Distinct: true, Sums: map[sessionlog.Field]string{sessionlog.TextField: "9f2c1a", sessionlog.NextField: "77ab01"},
	}
	bare := sessionlog.Seen{Entry: sessionlog.Entry{ID: "3fa1c2d4e5", Kind: entry.Note}, Sums: map[sessionlog.Field]string{sessionlog.TextField: "000000"}}
	for _, basis := range []*sessionlog.Basis{nil, {}, {After: []string{"a1", "b2"}, Entries: []sessionlog.Seen{full, bare}}} {
		log := must(t)(sessionlog.Append(nil, opts, sessionlog.Block{ID: "1", Title: "Change: 14:05", At: opts.Now, Basis: basis}))
		if got := sessionlog.Read([]byte(log), opts); len(got) != 1 || !reflect.DeepEqual(got[0].Basis, basis) || strings.Count(log, "-->") != 1 {
			t.Errorf("%+v is read from\n%s", got, log)
		}
	}
}

func TestDamagedBasis(t *testing.T) {
	read := func(saw string) *sessionlog.Basis {
		return sessionlog.Read([]byte("## Change: 14:05\n\n<!-- daybook id=1 saw="+saw+" -->\n"), opts)[0].Basis
	}
	for _, saw := range []string{"", "thread", "stamp:0123456789", "thread:<b>", "thread:0123456789;"} {
		if got := read(saw); got != nil {
			t.Errorf("%q is read as %+v", saw, got)
		}
	}
	got := read(`"thread:0123456789,was:x-\x2d> y,conflict:a)* b,colour:red,pinned"`).Entries[0].Entry
	if want := (sessionlog.Entry{ID: "0123456789", Kind: entry.Thread, Pinned: true}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
