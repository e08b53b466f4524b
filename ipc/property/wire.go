package property

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/compositord/compositord/layout/style"
)

// AppendDeclaration appends the wire form of d: a byte each for the property,
// the state and the kind of value, then the value, little-endian.
func AppendDeclaration(dst []byte, d Declaration) []byte {
	v := &d.Value
	dst = append(dst, byte(d.Property), byte(d.State), byte(v.kind))
	switch v.kind {
	case kindReset, kindInitial, kindInherit:
	case kindKeyword:
		dst = append(dst, v.keyword())
	case kindInteger, kindNumber:
		dst = binary.LittleEndian.AppendUint32(dst, v.bits[0])
	case kindLength:
		dst = v.appendLength(dst, 0)
	case kindPair:
		dst = v.appendLength(v.appendLength(dst, 0), 1)
	case kindColor:
		dst = v.appendText(binary.LittleEndian.AppendUint32(dst, v.bits[0]))
	case kindCSS:
		dst = v.appendText(dst)
	}
	return dst
}

func (v *Value) appendLength(dst []byte, axis int) []byte {
	return binary.LittleEndian.AppendUint32(append(dst, byte(v.units[axis])), v.bits[axis])
}

func (v *Value) appendText(dst []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(v.text))), v.text...)
}

const (
	headerBytes = 3
	lengthBytes = 5
)

// fixedBytes is the size of each kind of value, without its text.
var fixedBytes = [kindCSS + 1]int{
	kindKeyword: 1, kindInteger: 4, kindNumber: 4, kindLength: lengthBytes, kindPair: 2 * lengthBytes, kindColor: 4,
}

var errTruncated = errors.New("declaration is cut short")

// ReadDeclaration reads what [AppendDeclaration] wrote. It checks the framing
// only, and d keeps no reference to src.
func ReadDeclaration(src []byte) (d Declaration, rest []byte, err error) {
	if len(src) < headerBytes {
		return Declaration{}, nil, errTruncated
	}
	d = Declaration{Property: ID(src[0]), State: style.State(src[1]), Value: Value{kind: kind(src[2])}}
	v, body := &d.Value, src[headerBytes:]
	if int(v.kind) >= len(fixedBytes) {
		return Declaration{}, nil, fmt.Errorf("declaration has a value of unknown kind %d", v.kind)
	}
	if len(body) < fixedBytes[v.kind] {
		return Declaration{}, nil, errTruncated
	}
	body, rest = body[:fixedBytes[v.kind]], body[fixedBytes[v.kind]:]
	switch v.kind {
	case kindReset, kindInitial, kindInherit, kindCSS:
	case kindKeyword:
		v.bits[0] = uint32(body[0])
	case kindInteger, kindNumber, kindColor:
		v.bits[0] = binary.LittleEndian.Uint32(body)
	case kindLength, kindPair:
		for axis := 0; len(body) > 0; axis, body = axis+1, body[lengthBytes:] {
			v.units[axis], v.bits[axis] = style.Unit(body[0]), binary.LittleEndian.Uint32(body[1:])
		}
	}
	if v.kind == kindColor || v.kind == kindCSS {
		size, n := binary.Uvarint(rest)
		if n <= 0 || size > uint64(len(rest)-n) {
			return Declaration{}, nil, errTruncated
		}
		v.text, rest = string(rest[n:n+int(size)]), rest[n+int(size):]
	}
	return d, rest, nil
}
