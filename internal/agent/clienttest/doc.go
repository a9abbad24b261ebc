// Package clienttest runs daybook under the real Claude Code, against a scripted
// API on loopback. Its tests have the build tag client, and .ci/checks/claude-code
// runs them.
package clienttest
