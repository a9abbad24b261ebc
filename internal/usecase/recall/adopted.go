package recall

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/source"
)

// sourceMark keeps the key of another convention's file apart from daybook's own.
const sourceMark = "+"

// otherSources lists what the index reads of other conventions. Pages are read one by one, and
// the rest whole, since their entries refer to one another.
func (l *loader) otherSources() []index.Source {
	var all []index.Source
	month := l.store.Today()[:len("2006-01")]
	for _, s := range l.store.Sources() {
		files := s.Files
		if s.Form != source.Prose {
			files = []index.Source{{Key: s.Path + "/", Version: s.Version() + month}}
		}
		for _, f := range files {
			f.Key = sourceMark + f.Key
			l.others[f.Key], all = s, append(all, f)
		}
	}
	return all
}

func (l *loader) sourceDocs(s source.Source, file string) ([]index.Doc, error) {
	if s.Form == source.Prose {
		text, err := s.Text(file)
		return redactedDocs(proseDocs(file, text, Prose, l.store.Options())), err
	}
	var docs []index.Doc
	entryLines := map[int]bool{}
	for _, e := range l.store.ReadSource(s).Entries {
		entryLines[e.Line] = true
		if e.Kind.Work() && e.Closed && !e.Superseded { // what was done, and how, stays worth finding
			e.Kind, e.Text, e.Closed, e.ClosedOn = Prose, "Done: "+e.Text, false, ""
		}
		docs = append(docs, entryDoc(e))
	}
	if s.Form != source.Document || s.Adopted {
		return redactedDocs(docs), nil
	}
	text, _ := s.Text(s.Path) // list reports it
	return redactedDocs(append(docs, proseBeside(s, text, entryLines, l.store.Options())...)), nil
}

// proseBeside returns what a file says outside the entries that start at some lines.
func proseBeside(s source.Source, text []byte, entryLines map[int]bool, opts entry.Options) []index.Doc {
	var prose bytes.Buffer
	for _, span := range memory.Parse(s.ReadAs(), text, opts).Spans {
		if span.Entry != nil && entryLines[span.Entry.Line] {
			prose.WriteString(strings.Repeat("\n", strings.Count(span.Text, "\n")))
		} else {
			prose.WriteString(span.Text)
		}
	}
	return slices.DeleteFunc(proseDocs(s.Path, prose.Bytes(), Prose, opts), func(d index.Doc) bool { return entryLines[d.Line] })
}

// redactedDocs takes the secrets out of files that daybook has not written, and so never checked.
func redactedDocs(docs []index.Doc) []index.Doc {
	for i := range docs {
		docs[i].Text, _ = secret.Redact(docs[i].Text)
		docs[i].Detail, _ = secret.Redact(docs[i].Detail)
	}
	return docs
}

// replacesKey marks a decision of daybook's own that names another as superseded.
func replacesKey(citation string) string { return "replaces " + wordsKey(citation) }

// isOvertaken reports whether daybook's own files have closed or replaced an entry of a source.
func (x *Searcher) isOvertaken(ctx context.Context, h index.Hit, e memory.Entry) bool {
	if e.Source == "" {
		return false
	}
	docs, _ := x.members[h.Index].index.Lookup(ctx, wordsKey(e.Text), replacesKey(e.Cite()), replacesKey(e.Label)) // a search reports a damaged index
	return slices.ContainsFunc(docs, func(d index.Doc) bool {
		own, _ := entryOf(d)
		return own.Source == "" && (own.ID == e.ID || len(own.Supersedes) > 0 && own.Text != e.Text)
	})
}
