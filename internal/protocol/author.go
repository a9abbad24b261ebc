package protocol

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/wording"
	"github.com/daybook/daybook/sessionlog"
)

// sign gives a block its author and id.
func sign(ctx context.Context, s *store.Store, b *sessionlog.Block) (err error) {
	if b.ID != "" {
		return nil
	}
	b.Author, err = Author(ctx, s)
	b.Author = secretless(b.Author)
	b.ID = wording.Hash(strings.Join([]string{b.Session, b.Author, b.Branch, b.Title, s.Now.Format(time.RFC3339Nano), b.At.Format(time.RFC3339Nano), b.Markdown()}, "\n"))
	return err
}

// Author returns who is at work, as "Name <email>", or "" if git does not know.
func Author(ctx context.Context, s *store.Store) (string, error) {
	if s.Repo == nil {
		return "", nil
	}
	who, err := s.Repo.Author(ctx)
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
