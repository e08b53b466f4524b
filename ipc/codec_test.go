package ipc

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/compositord/compositord/ipc/property"
)

var sameValues = cmp.Options{cmpopts.EquateEmpty(), cmpopts.EquateComparable(property.Value{})}

func TestMessagesSurviveTheWire(t *testing.T) {
	for name, split := range map[string]func(io.Reader) io.Reader{
		"whole": iotest.DataErrReader, "halves": iotest.HalfReader, "bytes": iotest.OneByteReader,
	} {
		r := rand.New(rand.NewPCG(1, uint64(len(name))))
		var wire []byte
		var sent []Message
		for i := range 600 {
			m := randomMessage(r)
			if i%200 == 100 {
				m = Answer{Error: strings.Repeat("large", 300*i)}
			}
			sent, wire = append(sent, m), AppendMessage(wire, m)
		}
		reader := NewReader(split(bytes.NewReader(wire)), 1<<20)
		for _, want := range sent {
			if got, err := reader.Read(); err != nil || !cmp.Equal(got, want, sameValues) {
				t.Fatalf("%s: read %+v, %v; want %+v", name, got, err, want)
			}
		}
		if _, err := reader.Read(); !errors.Is(err, io.EOF) || reader.BytesRead() != uint64(len(wire)) {
			t.Errorf("%s: ended with %v after %d of %d bytes", name, err, reader.BytesRead(), len(wire))
		}
	}
}

func TestBoxesSurviveTheWire(t *testing.T) {
	body := EncodeBoxes(&TreeNode{Node: 1, Width: 2.5, Children: []TreeNode{{Node: 300, X: -1, Y: 3, Height: 4, Text: "é"}}})
	for end := range len(body) + 1 {
		var got []Box
		d := NewBoxDecoder(body[:end])
		b, err := d.Next()
		for ; err == nil; b, err = d.Next() {
			got = append(got, b)
		}
		whole := cmp.Equal(got, []Box{{Node: 1, Width: 2.5, Children: 1}, {Node: 300, X: -1, Y: 3, Height: 4, Text: "é"}})
		if whole != (end == len(body)) || !errors.Is(err, ErrMalformed) {
			t.Errorf("%d of %d bytes give %+v, and then %v", end, len(body), got, err)
		}
	}
}

func TestOperationsSurviveTheWire(t *testing.T) {
	var e Encoder
	for seed := range uint64(20) {
		var sent, got recorder
		e.Reset()
		randomOperations(rand.New(rand.NewPCG(seed, 2)), 60, &e, &sent)
		if err := Decode(e.Bytes(), &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(sent.calls, got.calls, sameValues); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

func TestDecodePassesOnNoPartOfAnOperation(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		var e Encoder
		randomOperations(r, 1, &e)
		for end := 1; end < len(e.Bytes()); end++ {
			var got recorder
			if err := Decode(e.Bytes()[:end], &got); !errors.Is(err, ErrMalformed) || len(got.calls) > 0 {
				t.Fatalf("%x cut to %d bytes gave %v, %v", e.Bytes(), end, got.calls, err)
			}
		}
	}
}

func TestDecodeStopsAtTheReceiversError(t *testing.T) {
	var e Encoder
	randomOperations(rand.New(rand.NewPCG(4, 4)), 5, &e)
	to := recorder{err: errors.New("no")}
	if err := Decode(e.Bytes(), &to); !errors.Is(err, to.err) || len(to.calls) != 1 {
		t.Errorf("got %v after %d calls", err, len(to.calls))
	}
}

func TestOneLabelIsSmallAndAllocatesNothing(t *testing.T) {
	var e Encoder
	allocations := testing.AllocsPerRun(10, func() {
		e.Reset()
		_ = e.SetText(500_000, "1,230.51", nil)
	})
	if size := len(AppendMessage(nil, Commit{Surface: 1, Serial: 1 << 30, Ops: e.Bytes()})); size > 24 || allocations > 0 {
		t.Errorf("%d bytes and %v allocations", size, allocations)
	}
}

func TestReaderNamesWhatIsWrong(t *testing.T) {
	for wire, want := range map[string]string{
		"GET / HTTP/1.1\r\n":                       "does not speak version 1 of the compositord protocol",
		"\x01\x0dcompositorX\x01\x00":              "does not speak the compositord protocol",
		"\x02\xff\xff\xff\xff\x0f":                 "message is 4294967295 bytes; the limit is 1000 (limits.message_bytes)",
		"\x02" + strings.Repeat("\xff", 11):        "does not fit in 64 bits",
		"\x02":                                     "truncated",
		"\x02\x09\x01":                             "truncated",
		"\x02\x02\x01\x01":                         "Commit: it ends in the middle of a field",
		"\x02\x04\x01\x01\x07\x00":                 "a flag is 7",
		"\x02\x04\x01\x01\x00\x09":                 "a length of 9 runs past the end",
		"\x03\x02\x01\x01":                         "1 bytes follow its last field",
		"\x03\x05\xff\xff\xff\xff\x7f":             "too large for its field",
		"\x85\x07\x01\x01\xff\xff\xff\xff\x7f\x00": "too large for its field",
	} {
		_, err := NewReader(strings.NewReader(wire), 1000).Read()
		if err == nil || errors.Is(err, io.EOF) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", wire, err, want)
		}
	}
}

type countingReader struct {
	io.Reader
	reads int
}

func (c *countingReader) Read(p []byte) (int, error) {
	c.reads++
	return c.Reader.Read(p)
}

func TestSmallMessagesTakeOneRead(t *testing.T) {
	source := &countingReader{Reader: bytes.NewReader(AppendMessage(AppendMessage(nil, Commit{Ops: make([]byte, 2000)}), Ack{}))}
	reader := NewReader(source, 1<<20)
	for range 2 {
		if _, err := reader.Read(); err != nil || source.reads != 1 {
			t.Fatalf("%v after %d reads", err, source.reads)
		}
	}
}

func TestReaderHoldsMemoryOnlyForWhatHasArrived(t *testing.T) {
	wire := AppendMessage(nil, Commit{Ops: make([]byte, 8<<20)})
	var stream bytes.Buffer
	stall := errors.New("stalled")
	reader := NewReader(readerFunc(func(p []byte) (int, error) {
		if stream.Len() == 0 {
			return 0, stall
		}
		return stream.Read(p)
	}), 16<<20)

	const part = 10_000
	stream.Write(wire[:part])
	if _, err := reader.Read(); !errors.Is(err, stall) || cap(reader.buf) > growth*part {
		t.Errorf("%v, with %d bytes held for %d", err, cap(reader.buf), part)
	}
	stream.Write(wire[part:])
	if m, err := reader.Read(); err != nil || len(m.(Commit).Ops) != 8<<20 {
		t.Fatalf("after a stall: %v", err)
	}
	if _, err := reader.Read(); !errors.Is(err, stall) || cap(reader.buf) > smallBuffer {
		t.Errorf("%v, with %d bytes held at rest", err, cap(reader.buf))
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestSocketPaths(t *testing.T) {
	dir := t.TempDir()
	own := filepath.Join(dir, "compositord.sock")
	if err := os.WriteFile(own, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_RUNTIME_DIR", dir)
	for named, want := range map[string]string{"": own, dir + "/named": dir + "/named"} {
		t.Setenv(SocketEnv, named)
		if got, err := SocketPath(); got != want || err != nil || ListenPath() != want {
			t.Errorf("with %q: clients use %q, %v and the daemon %q", named, got, err, ListenPath())
		}
	}
}

func TestAGreetingOfALaterVersionMayHaveOtherFields(t *testing.T) {
	m, err := NewReader(strings.NewReader("\x01\x0fcompositord\x02\xff\xff\xff"), 100).Read()
	if hello, _ := m.(Hello); err != nil || hello.Version != 2 {
		t.Errorf("got %v, %v", m, err)
	}
}
