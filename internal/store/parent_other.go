//go:build !linux && !darwin

package store

// parentOf returns 0, since only the environment tells of the caller here.
func parentOf(int) int { return 0 }
