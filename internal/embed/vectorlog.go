package embed

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const (
	logName = "vectors-1.bin" // the number changes with the record's layout

	// spareRecords lets a small store keep the vectors of its other branches.
	spareRecords = 1024

	lockPatience = 2 * time.Second
	lockRetry    = 5 * time.Millisecond
)

// vectorLog is a file of records, oldest first. Writers take a lock, and either
// append or replace the file. Readers take none: each record has a checksum, so
// one that is being written counts as absent. For the same reason nothing is synced.
type vectorLog struct{ dir string }

func (l vectorLog) path() string { return filepath.Join(l.dir, logName) }

// records yields the whole records of the file, sound or not. Each is valid
// until the next. A file that cannot be read is an empty cache.
func (l vectorLog) records() iter.Seq[*record] {
	return func(yield func(*record) bool) {
		f, err := os.Open(l.path())
		if err != nil {
			return
		}
		defer func() { _ = f.Close() }()
		r, rec := bufio.NewReaderSize(f, 256<<10), new(record)
		for {
			if _, err := io.ReadFull(r, rec[:]); err != nil || !yield(rec) {
				return
			}
		}
	}
}

// logStats counts the file's records.
type logStats struct {
	sound, garbled int
	peakDemand     int // the most texts that one call has asked for
}

func (l vectorLog) read(req *request) logStats {
	var c logStats
	for rec := range l.records() {
		if !rec.sound() {
			c.garbled++
			continue
		}
		c.sound++
		c.peakDemand = max(c.peakDemand, rec.demand())
		req.offer(rec)
	}
	return c
}

// capacity returns how many records the file may have before a call for demand
// texts compacts it. Only a call for most of the store can tell which records are
// unused, so a smaller call allows the file to grow further.
func (c logStats) capacity(demand int) int {
	if 2*demand < c.peakDemand {
		return 4*c.peakDemand + spareRecords
	}
	return 2*demand + spareRecords
}

// compact drops garbled and repeated records, and then the oldest that req does
// not want until at most keep remain. The wanted ones become the newest.
func (l vectorLog) compact(ctx context.Context, req *request, keep int) error {
	return l.locked(ctx, func() error {
		var wanted, others []*record
		seen := map[key]bool{}
		for rec := range l.records() {
			if !rec.sound() || seen[rec.key()] {
				continue
			}
			seen[rec.key()] = true
			if _, ok := req.first[rec.key()]; ok {
				wanted = append(wanted, new(*rec))
			} else {
				others = append(others, new(*rec))
			}
		}
		room := min(len(others), max(0, keep-len(wanted)))
		return l.replace(slices.Concat(others[len(others)-room:], wanted))
	})
}

// replace needs the lock. The temporary name is fixed, so that kills cannot pile files up.
func (l vectorLog) replace(records []*record) error {
	temporary := l.path() + ".new"
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary) }()
	w := bufio.NewWriterSize(f, 256<<10)
	for _, rec := range records {
		_, _ = w.Write(rec[:]) // Flush reports the error
	}
	if err := cmp.Or(w.Flush(), f.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, l.path())
}

// append writes over the part of a record that a killed writer may have left.
func (l vectorLog) append(ctx context.Context, records []byte) error {
	return l.locked(ctx, func() error {
		f, err := os.OpenFile(l.path(), os.O_WRONLY|os.O_CREATE, 0o600)
		if err != nil {
			return err
		}
		end, err := f.Seek(0, io.SeekEnd)
		if err == nil {
			_, err = f.WriteAt(records, end-end%recordSize)
		}
		return cmp.Or(err, f.Close())
	})
}

// locked runs write under the lock, even if ctx is cancelled: the vectors are
// computed already, and saving them is quick.
func (l vectorLog) locked(ctx context.Context, write func() error) error {
	if err := os.MkdirAll(l.dir, 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lockPatience)
	defer cancel()
	lock := flock.New(l.path() + ".lock")
	_, err := lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("another process holds " + lock.Path())
	}
	if err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	return write()
}
