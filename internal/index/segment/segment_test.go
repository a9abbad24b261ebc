package segment

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
)

func sample(n int) ([]Doc, []byte) {
	docs := make([]Doc, n)
	for i := range docs {
		docs[i] = Doc{
			ID: fmt.Sprint(i), Kind: "note", Text: fmt.Sprintf("Cache: 0000000000000x%d", i), Detail: "cache",
			File: "f", Origin: "o", Line: i, Date: "2026-12-25", Until: "2027-01-01", Closed: i%2 == 0,
			Tags: []string{"ops"}, Block: i/3 - 1, Extra: []byte{0, 255},
		}
	}
	var file bytes.Buffer
	b := NewBuilder(&file)
	b.Add(Part{Key: "a", Version: "1", Of: 1}, docs[:3])
	b.Add(Part{Key: "b", Version: "1", Of: 1}, docs[3:])
	_ = b.Finish() // a buffer takes everything
	return docs, file.Bytes()
}

func TestRoundTrip(t *testing.T) {
	docs, data := sample(3 * blockSize)
	r, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := r.Read(3, len(docs)-3); err != nil || !reflect.DeepEqual(got, docs[3:]) {
		t.Errorf("read back %+v, %v", got, err)
	}
	// These terms share more than a key's length, across several frames.
	for i := range docs {
		l, _ := r.Find(fmt.Sprintf("0000000000000x%d", i))
		p, err := r.Postings(l, new([]byte))
		secondWordOfItsDoc := p.Len() == 1 && p.At(0).Doc() == i && p.At(0).Position() == 1
		if err != nil || !secondWordOfItsDoc {
			t.Fatalf("term %d: %v, %v", i, p, err)
		}
	}
	l, _ := r.Find("cach")
	if p, _ := r.Postings(l, new([]byte)); p.At(0).Count() != 2 || p.At(0).Fields() != Text|Detail|Label {
		t.Errorf("posting %b", p.At(0))
	}
}

// readAll calls every method, and uses the answers as a search would.
func readAll(data []byte) error {
	r, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	rows, err := r.Rows(new([]byte))
	if err != nil {
		return err
	}
	var lists []List
	err = r.Scan("", func(_ []byte, l List) bool {
		lists = append(lists, l)
		return true
	})
	for _, l := range lists {
		postings, listErr := r.Postings(l, new([]byte))
		err = errors.Join(err, listErr)
		for i := range postings.Len() {
			rows.At(max(rows.At(postings.At(i).Doc()).Block()-1, 0))
		}
	}
	for _, p := range r.Parts {
		_, readErr := r.Read(p.First, p.Docs)
		err = errors.Join(err, readErr)
	}
	_, findErr := r.Find("cach")
	return errors.Join(err, findErr)
}

func TestEveryChangedByteIsNoticed(t *testing.T) {
	_, data := sample(10)
	if err := readAll(data); err != nil {
		t.Fatal(err)
	}
	for at := range data {
		garbled := slices.Clone(data)
		garbled[at] ^= 1 << (at % 8)
		if !errors.Is(readAll(garbled), ErrDamaged) || !errors.Is(readAll(data[:at]), ErrDamaged) {
			t.Fatalf("damage at byte %d went unnoticed", at)
		}
	}
}

// reseal puts checksums right, so that changed bytes reach the code behind them.
func reseal(data []byte) []byte {
	data = slices.Clone(data)
	for at := 0; at+frameHead <= len(data) && fixed(data[at:]) <= len(data)-at-frameHead; {
		payload := data[at+frameHead:][:fixed(data[at:])]
		binary.LittleEndian.PutUint32(data[at+4:], checksum(at, payload))
		at += frameHead + len(payload)
	}
	return data
}

func FuzzReader(f *testing.F) {
	_, data := sample(9)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := errors.Join(readAll(data), readAll(reseal(data))); err != nil && !errors.Is(err, ErrDamaged) {
			t.Fatal(err)
		}
	})
}
