package vocab

// Class is what a phrase means within its group: the second word of a
// "[group class]" line in words.txt. The empty Class means an unknown phrase.
type Class string

// The classes of the Field group, which labels lines and columns.
const (
	FieldDate       Class = "date"
	FieldUpdated    Class = "updated"
	FieldStatus     Class = "status"
	FieldDecision   Class = "decision"
	FieldBlocker    Class = "blocker"
	FieldWhy        Class = "why"
	FieldContext    Class = "context" // stands in for a missing Why
	FieldRejected   Class = "rejected"
	FieldNext       Class = "next"
	FieldDue        Class = "due"
	FieldExpires    Class = "expires"
	FieldClosed     Class = "closed"
	FieldSupersedes Class = "supersedes"
	FieldSuperseded Class = "superseded" // "Superseded by"
	FieldTags       Class = "tags"
	FieldOther      Class = "other" // a known label whose value is only kept as detail
)

// SectionContext is the class, in the Section group, of a heading over background.
// Package state names the group's other classes, as the roles of sections.
const SectionContext Class = "context"

// The classes of the Column group.
const (
	ColumnText   Class = "text"
	ColumnLegend Class = "legend" // "Meaning": the table explains terms
	ColumnLabel  Class = "label"  // the entry's number
)

// The classes of the Status group.
const (
	StatusDone    Class = "done"
	StatusRetired Class = "retired" // superseded, rejected or withdrawn
	StatusOpen    Class = "open"
	StatusPartly  Class = "partly" // "not" or "almost", which cancels the status after it
)

// The classes of the Mark group. A mark that means what a field means has the
// field's class.
const (
	MarkCreated    Class = "created"
	MarkUpdated          = FieldUpdated
	MarkConfirmed  Class = "confirmed"
	MarkReopened   Class = "reopened"
	MarkDue              = FieldDue
	MarkExpires          = FieldExpires
	MarkClosed           = FieldClosed
	MarkSuperseded       = FieldSuperseded
	MarkWeekday    Class = "weekday"
)

// The classes of the Stamp group.
const (
	StampLabel   Class = "label"   // "Last updated"
	StampWeak    Class = "weak"    // "Date", which counts only in a file with no better label
	StampEarlier Class = "earlier" // "Previously"
)

// The classes of the Empty group.
const (
	EmptyNone     Class = "none"     // a whole placeholder: "TBD"
	EmptyNegation Class = "negation" // the "No" of "No active blockers"
	EmptyNoun     Class = "noun"     // its other words
	EmptyPreamble Class = "preamble" // the "There" of "There are no blockers"
)

// The classes of the Common group.
const (
	CommonIgnore   Class = "ignore"   // "Template"
	CommonRules    Class = "rules"    // "Guidelines"
	CommonAside    Class = "aside"    // "Lessons learned", a section beside the entries
	CommonTopic    Class = "topic"    // "summary", which ends the name of such a section
	CommonUpkeep   Class = "upkeep"   // "this file", in a sentence on how to keep it
	CommonAlert    Class = "alert"    // "Important"
	CommonClerical Class = "clerical" // "Owner", the label of a field that says nothing of the subject
	CommonGroup    Class = "group"    // "High priority", which only sorts entries
	CommonFiller   Class = "filler"   // a word that may go with one of those
)

// The classes of the Log group.
const (
	LogDecisions  Class = "decisions"
	LogPeriod     Class = "period" // "Sprint"
	LogBlank      Class = "blank"  // the title of a form to fill in
	LogNewest     Class = "newest" // a remark that the newest come first
	LogMade       Class = "made"   // the line that records when the file was made
	LogSuperseded Class = "superseded"
	LogOther      Class = "other" // a section that holds no decisions
)

// The classes of the Blocked group.
const (
	BlockedOpen     Class = "blockers"  // "Active"
	BlockedResolved Class = "unblocked" // "Resolved"
	BlockedPlural   Class = "topics"    // "Blockers"
	BlockedSingular Class = "topic"     // "Blocker"
	BlockedUnreal   Class = "unreal"    // "Potential"
)

// The classes of the Citation group.
const (
	CitationPartly   Class = "partly"   // "in part"
	CitationPart     Class = "part"     // "partial", which may also describe the next word
	CitationRelation Class = "relation" // "depends on", before a number
	CitationKept     Class = "kept"     // "stays", after a number
	CitationNone     Class = "none"
	CitationAnd      Class = "and"
	CitationAll      Class = "all"    // "both"
	CitationFiller   Class = "filler" // "also"
)

// The classes of the Wording group.
const (
	WordingRule       Class = "rule"       // "never", anywhere in a sentence
	WordingOrder      Class = "order"      // "avoid", which makes a rule only at the start of a clause
	WordingPassing    Class = "passing"    // "for now"
	WordingUnfinished Class = "unfinished" // "but", after a check mark
	WordingExact      Class = "exact"      // "two" or "weekly", which no other word can stand for
)
