package ipc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/compositord/compositord/internal/bulk"
	"github.com/compositord/compositord/layout/geom"
)

// ErrMalformed is wrapped by every error about bytes that break the protocol.
var ErrMalformed = errors.New("malformed message")

// coder moves fields between Go values and the wire, in either direction, so
// that each layout is written once. Its functions take a pointer to the field,
// and write through it only when reading.
type coder struct {
	// buf holds the bytes written so far, or those left to read.
	buf     []byte
	reading bool
	// payload is written after buf. See [coder.lastBytes].
	payload []byte
	// err is the first fault in the input. Later reads find no bytes.
	err error
}

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.buf = nil
}

var errCutShort = errors.New("it ends in the middle of a field")

// take consumes n bytes. It returns nil if there are fewer.
func (c *coder) take(n int) []byte {
	if n > len(c.buf) {
		c.fail(errCutShort)
		return nil
	}
	taken := c.buf[:n:n]
	c.buf = c.buf[n:]
	return taken
}

// unsigned codes an integer as LEB128.
func unsigned[T ~uint32 | ~uint64](c *coder, v *T) {
	if !c.reading {
		c.buf = binary.AppendUvarint(c.buf, uint64(*v))
		return
	}
	wide, n := binary.Uvarint(c.buf)
	switch {
	case n == 0:
		c.fail(errCutShort)
	case n < 0 || uint64(T(wide)) != wide:
		c.fail(errors.New("an integer is too large for its field"))
	default:
		*v, c.buf = T(wide), c.buf[n:]
	}
}

// signed codes an integer as zigzag LEB128.
func signed[T ~int | ~int32 | ~int64](c *coder, v *T) {
	zigzag := uint64(int64(*v)<<1 ^ int64(*v)>>63)
	unsigned(c, &zigzag)
	if c.reading {
		wide := int64(zigzag>>1) ^ -int64(zigzag&1)
		if *v = T(wide); int64(*v) != wide {
			c.fail(errors.New("a signed integer is too large for its field"))
		}
	}
}

func octet[T ~uint8](c *coder, v *T) {
	if !c.reading {
		c.buf = append(c.buf, byte(*v))
	} else if b := c.take(1); b != nil {
		*v = T(b[0])
	}
}

func (c *coder) bool(v *bool) {
	var b uint8
	if *v {
		b = 1
	}
	if octet(c, &b); b > 1 {
		c.fail(fmt.Errorf("a flag is %d, not 0 or 1", b))
	}
	if c.reading {
		*v = b == 1
	}
}

func (c *coder) float(v *float32) {
	if !c.reading {
		c.buf = binary.LittleEndian.AppendUint32(c.buf, math.Float32bits(*v))
	} else if b := c.take(4); b != nil {
		*v = math.Float32frombits(binary.LittleEndian.Uint32(b))
	}
}

func (c *coder) double(v *float64) {
	if !c.reading {
		c.buf = binary.LittleEndian.AppendUint64(c.buf, math.Float64bits(*v))
	} else if b := c.take(8); b != nil {
		*v = math.Float64frombits(binary.LittleEndian.Uint64(b))
	}
}

// count codes the length of a list whose items take at least itemBytes each. A
// length that the input cannot back is an error, which bounds what is allocated.
func (c *coder) count(length, itemBytes int) int {
	n := uint64(length)
	if unsigned(c, &n); !c.reading {
		return length
	}
	if c.err != nil || n > uint64(len(c.buf)/itemBytes) {
		c.fail(fmt.Errorf("a length of %d runs past the end", n))
		return 0
	}
	return int(n)
}

// list codes the length of a list. When reading it resizes the list, reusing
// its memory; the caller then codes the items.
func list[T any](c *coder, items *[]T, itemBytes int) {
	if n := c.count(len(*items), itemBytes); c.reading {
		*items = slices.Grow((*items)[:0], n)[:n]
		clear(*items)
	}
}

// bytes codes a length and that many bytes. What it reads aliases the input.
func (c *coder) bytes(v *[]byte) {
	if n := c.count(len(*v), 1); c.reading {
		*v = c.take(n)
	} else {
		c.reserve(len(*v))
		c.buf = append(c.buf, *v...)
	}
}

// lastBytes is [coder.bytes] for the last field of a message, which it does not copy.
func (c *coder) lastBytes(v *[]byte) {
	if n := c.count(len(*v), 1); c.reading {
		*v = c.take(n)
	} else {
		c.payload = *v
	}
}

// reserve makes room to write n bytes. It doubles the buffer, which append alone would
// copy five times over, and leaves room for what follows one huge field.
func (c *coder) reserve(n int) {
	if cap(c.buf)-len(c.buf) < n {
		c.buf = bulk.Clone(c.buf, max(2*len(c.buf), len(c.buf)+n+n/16))
	}
}

func (c *coder) string(v *string) {
	if n := c.count(len(*v), 1); c.reading {
		*v = string(c.take(n))
	} else {
		c.buf = append(c.buf, *v...)
	}
}

func (c *coder) units(x, y *geom.Unit) {
	signed(c, x)
	signed(c, y)
}
