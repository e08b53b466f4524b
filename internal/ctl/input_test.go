package ctl

import (
	"errors"
	"io"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/internal/testenv"
)

func blockingPipe(t *testing.T) (r, w *os.File) {
	var ends [2]int
	testenv.Must(t, unix.Pipe2(ends[:], unix.O_CLOEXEC))
	r, w = os.NewFile(uintptr(ends[0]), "r"), os.NewFile(uintptr(ends[1]), "w")
	t.Cleanup(func() { r.Close(); w.Close() })
	return r, w
}

func TestPolledInputArrivesWholeAndStaysBlocking(t *testing.T) {
	r, w := blockingPipe(t)
	input := poll(r)
	defer input.Close()
	const writes = 10_000
	go func() {
		defer w.Close()
		for range writes {
			_, _ = w.WriteString("some input") // a failure shows in the length
		}
	}()
	got, err := io.ReadAll(input)
	flags, _ := unix.FcntlInt(r.Fd(), unix.F_GETFL, 0)
	if err != nil || len(got) != 10*writes || flags&unix.O_NONBLOCK != 0 {
		t.Errorf("read %d bytes with %v, and left the flags %#x", len(got), err, flags)
	}
}

// A reader that was blocked in the kernel could not be woken.
func TestPolledInputWaitsInTheRuntime(t *testing.T) {
	r, _ := blockingPipe(t)
	input := poll(r).(polled)
	defer input.Close()
	testenv.Must(t, input.poller.SetReadDeadline(time.Now().Add(time.Millisecond)))
	if _, err := input.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error(err)
	}
}
