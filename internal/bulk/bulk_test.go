package bulk_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/compositord/compositord/internal/bulk"
)

func TestCloneCopiesEveryStep(t *testing.T) {
	for _, n := range []int{0, 1, 32769, 100_000} {
		values := make([]int64, n)
		for i := range values {
			values[i] = int64(i)
		}
		if clone := bulk.Clone(values, n+5); !slices.Equal(clone, values) || cap(clone) != n+5 {
			t.Errorf("the clone of %d values has %d of %d, or other ones", n, len(clone), cap(clone))
		}
	}
}

func TestAppendingAndExtendingKeepEveryValue(t *testing.T) {
	var got, want []int64
	for i := range int64(100_000) {
		got, want = bulk.Append(got, i), append(want, i)
	}
	if got, want = bulk.Extend(got, want), append(want, want...); !slices.Equal(got, want) {
		t.Error("the values differ")
	}
}

// socket notes the largest call.
type socket struct {
	bytes.Buffer
	largest int
}

func (s *socket) Read(b []byte) (int, error) {
	s.largest = max(s.largest, len(b))
	return s.Buffer.Read(b)
}

func (s *socket) Write(b []byte) (int, error) {
	s.largest = max(s.largest, len(b))
	return s.Buffer.Write(b)
}

func TestAHugeMessagePassesWholeInSteps(t *testing.T) {
	sent, got := make([]byte, 10*bulk.StepBytes+1), make([]byte, 10*bulk.StepBytes+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
	var s socket
	if err := bulk.Write(&s, sent); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadFull(bulk.Reader(&s), got); err != nil || !bytes.Equal(got, sent) {
		t.Errorf("the bytes differ, or %v", err)
	}
	if s.largest != bulk.StepBytes {
		t.Errorf("one call moved %d bytes", s.largest)
	}
}
