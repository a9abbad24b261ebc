package sessionlog

import (
	"strings"
	"time"
)

// BlockKind says what wrote a block, as its title shows.
type BlockKind int

// The kinds of block.
const (
	// OtherBlock is text that a person has put in a log.
	OtherBlock BlockKind = iota
	// EndBlock is the handoff that ends a session: "Session: 14:05".
	EndBlock
	// UpdateBlock is a checkpoint: "Update: 14:05".
	UpdateBlock
	// ChangeBlock records an add, edit or close: "Change: 14:05".
	ChangeBlock
	// NamedSessionBlock is a session under a title of its writer's own, such as "Session Close".
	NamedSessionBlock
)

func (k BlockKind) prefix() string {
	switch k {
	case EndBlock:
		return "Session: "
	case UpdateBlock:
		return "Update: "
	case ChangeBlock:
		return "Change: "
	case NamedSessionBlock:
		return "Session"
	}
	return ""
}

// Title returns the heading of a block of this kind that is written at a time.
func (k BlockKind) Title(at time.Time) string { return k.prefix() + at.Format("15:04") }

// Kind returns what the block's title says that it is.
func (b Block) Kind() BlockKind {
	for _, kind := range []BlockKind{EndBlock, UpdateBlock, ChangeBlock, NamedSessionBlock} {
		if strings.HasPrefix(b.Title, kind.prefix()) {
			return kind
		}
	}
	return OtherBlock
}
