package workspace

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/sessionlog"
)

// Sign gives a block its author and id, unless it has an id already.
func (ws *Workspace) Sign(ctx context.Context, b *sessionlog.Block) error {
	if b.ID != "" {
		return nil
	}
	author, err := ws.Author(ctx)
	b.Author = redact.Line(author)
	unique := []string{b.Session, b.Author, b.Branch, b.Title, ws.Now.Format(time.RFC3339Nano), b.At.Format(time.RFC3339Nano), b.Markdown()}
	b.ID = wording.Hash(strings.Join(unique, "\n"))
	return err
}

// Author returns who is at work, as "Name <email>", or "" if git does not know.
func (ws *Workspace) Author(ctx context.Context) (string, error) {
	repo := ws.Code().Repo
	if repo == nil {
		return "", nil
	}
	who, err := repo.Author(ctx)
	if errors.Is(err, git.ErrNoGit) {
		return "", nil
	}
	if who.Email == "" {
		return who.Name, err
	}
	return strings.TrimSpace(who.Name + " <" + who.Email + ">"), err
}

// SameAuthor compares two authors by email, or by name where one has none.
func SameAuthor(a, b string) bool {
	nameA, emailA, _ := strings.Cut(a, "<")
	nameB, emailB, _ := strings.Cut(b, "<")
	if emailA != "" && emailB != "" {
		return strings.EqualFold(emailA, emailB)
	}
	return strings.TrimSpace(nameA) == strings.TrimSpace(nameB)
}

// NameOf returns the name in an author, "Name <email>".
func NameOf(author string) string {
	name, _, _ := strings.Cut(author, " <")
	return cmp.Or(name, "someone else")
}
