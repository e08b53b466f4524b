package ipc

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"
)

// readAll returns the messages of a stream, encoded again, and the error that ends it.
func readAll(stream io.Reader) (again []byte, err error) {
	for reader := NewReader(stream, 1<<16); ; {
		m, err := reader.Read()
		if err != nil {
			return again, err
		}
		again = AppendMessage(again, m)
	}
}

// FuzzReader checks that any bytes give messages or an error, however they are
// split, and that what was read can be written and read again.
func FuzzReader(f *testing.F) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 60 {
		f.Add(AppendMessage(AppendMessage(nil, randomMessage(r)), randomMessage(r)))
	}
	f.Fuzz(func(t *testing.T, wire []byte) {
		whole, wholeErr := readAll(bytes.NewReader(wire))
		split, splitErr := readAll(iotest.OneByteReader(bytes.NewReader(wire)))
		if !bytes.Equal(whole, split) || wholeErr.Error() != splitErr.Error() {
			t.Fatalf("read at once: %x, %v; byte by byte: %x, %v", whole, wholeErr, split, splitErr)
		}
		if again, err := readAll(bytes.NewReader(whole)); !bytes.Equal(again, whole) || !errors.Is(err, io.EOF) || len(whole) > len(wire) {
			t.Fatalf("%x was written as %x, and then as %x, %v", wire, whole, again, err)
		}
	})
}

// FuzzDecode does the same for a commit's operations.
func FuzzDecode(f *testing.F) {
	r := rand.New(rand.NewPCG(6, 6))
	for range 100 {
		var e Encoder
		randomOperations(r, 1+r.IntN(2), &e)
		f.Add(e.Bytes())
	}
	f.Fuzz(func(t *testing.T, ops []byte) {
		var first, second Encoder
		if err := Decode(ops, &first); err != nil && !errors.Is(err, ErrMalformed) {
			t.Fatalf("%v does not say that the bytes are malformed", err)
		}
		if err := Decode(first.Bytes(), &second); err != nil || !bytes.Equal(first.Bytes(), second.Bytes()) {
			t.Fatalf("%x was written as %x, and then as %x, %v", ops, first.Bytes(), second.Bytes(), err)
		}
	})
}
