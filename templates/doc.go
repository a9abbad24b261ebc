// Package templates holds the text that daybook installs, for a program that sets a
// project up by itself. It writes no file.
//
// Begin with [Starter], which gives the first content of a memory file. [Skills] and
// [PortableSkills] teach an agent the four steps of a session, and [Instructions] is
// the block for CLAUDE.md or AGENTS.md that points it to them.
package templates
