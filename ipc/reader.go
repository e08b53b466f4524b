package ipc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/compositord/compositord/internal/bulk"
)

const (
	// smallBuffer holds an ordinary frame's commit, so that one read brings it.
	smallBuffer = 4 << 10
	// keptBuffer is the most that a connection at rest holds.
	keptBuffer = 256 << 10
	// growth is how far a buffer may run ahead of the bytes that have arrived.
	growth = 4
)

// Reader reads messages from a stream. It is not safe for concurrent use.
type Reader struct {
	// Allocate makes each new buffer, as a copy of b with the given capacity. It may be
	// replaced by a function that refuses.
	Allocate func(b []byte, capacity int) ([]byte, error)

	source   io.Reader
	maxBytes uint32
	buf      []byte // buf[next:] has arrived and has not been returned
	next     int
	total    uint64
	fields   coder
}

// NewReader returns a Reader that refuses a message whose body exceeds maxBytes.
func NewReader(r io.Reader, maxBytes uint32) *Reader {
	allocate := func(b []byte, capacity int) ([]byte, error) { return bulk.Clone(b, capacity), nil }
	return &Reader{Allocate: allocate, source: bulk.Reader(r), maxBytes: maxBytes}
}

// BytesRead returns the size on the wire of all the messages read so far.
func (r *Reader) BytesRead() uint64 { return r.total }

// Read returns the next message, whose slices are valid until the next call.
//
// The error is [io.EOF] only if the stream ends between messages. An error of
// the stream is returned as it is and loses nothing, so Read may be called again
// after a deadline has passed. After any other error the stream is unusable.
func (r *Reader) Read() (Message, error) {
	for {
		pending := r.buf[r.next:]
		header, size, err := r.measure(pending)
		if err != nil {
			return nil, err
		}
		if header > 0 && size <= len(pending) {
			r.next += size
			r.total += uint64(size)
			return r.decode(messageTypes[pending[0]], pending[header:size])
		}
		if err := r.fill(size); err != nil {
			if errors.Is(err, io.EOF) && len(pending) > 0 {
				return nil, fmt.Errorf("truncated message: the stream ends %d bytes into it: %w", len(pending), io.ErrUnexpectedEOF)
			}
			return nil, err
		}
	}
}

// measure returns the length of the header that starts b and of the whole
// message, or zeros if the header is incomplete.
func (r *Reader) measure(b []byte) (header, size int, err error) {
	if len(b) == 0 {
		return 0, 0, nil
	}
	if messageTypes[b[0]] == nil {
		return 0, 0, fmt.Errorf("%w: unknown tag %#02x: the peer does not speak version %d of the compositord protocol",
			ErrMalformed, b[0], Version)
	}
	body, n := binary.Uvarint(b[1:])
	switch {
	case n == 0:
		return 0, 0, nil
	case n < 0:
		return 0, 0, fmt.Errorf("%w: its length does not fit in 64 bits", ErrMalformed)
	case body > uint64(r.maxBytes):
		return 0, 0, fmt.Errorf("message is %d bytes; the limit is %d (limits.message_bytes)", body, r.maxBytes)
	}
	return 1 + n, 1 + n + int(body), nil
}

// fill reads once more towards a message of the given size.
func (r *Reader) fill(size int) error {
	pending := r.buf[r.next:]
	want := max(smallBuffer, min(size, growth*len(pending)))
	switch {
	case len(pending) == cap(r.buf), r.next > 0 && cap(r.buf) > max(keptBuffer, want):
		buf, err := r.Allocate(pending, max(want, len(pending)))
		if err != nil {
			return err
		}
		r.buf = buf
	case r.next > 0:
		r.buf = append(r.buf[:0], pending...)
	}
	r.next = 0
	n, err := io.ReadAtLeast(r.source, r.buf[len(r.buf):cap(r.buf)], 1)
	r.buf = r.buf[:len(r.buf)+n]
	return err
}

func (r *Reader) decode(zero Message, body []byte) (Message, error) {
	c := &r.fields
	*c = coder{buf: body, reading: true}
	m := zero.code(c)
	if len(c.buf) > 0 {
		c.fail(fmt.Errorf("%d bytes follow its last field", len(c.buf)))
	}
	c.buf = nil // which would keep a large buffer alive
	if c.err != nil && !greetsInALaterVersion(m) {
		return nil, fmt.Errorf("%w: %T: %w", ErrMalformed, zero, c.err)
	}
	return m, nil
}

// greetsInALaterVersion reports whether m may have other fields than ours. Its reader then names the version.
func greetsInALaterVersion(m Message) bool {
	switch m := m.(type) {
	case Hello:
		return m.Version > Version
	case Welcome:
		return m.Version > Version
	}
	return false
}
