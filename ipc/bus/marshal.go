package bus

import (
	"encoding/binary"
	"math"
	"os"
	"reflect"
	"strings"
)

var fileType = reflect.TypeFor[*os.File]()

// signatureOf returns the D-Bus type that stands for a Go type. A map, and a struct
// whose fields have JSON names, are both a [dictionary].
func signatureOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == fileType:
		return "h"
	case kind == reflect.Slice:
		return "a" + signatureOf(t.Elem())
	case kind == reflect.Map, kind == reflect.Struct && entriesOf(t) != nil:
		return "a{sv}"
	case kind == reflect.Struct:
		var fields strings.Builder
		for field := range t.Fields() {
			fields.WriteString(signatureOf(field.Type))
		}
		return "(" + fields.String() + ")"
	}
	return basicSignatures[t.Kind()]
}

var basicSignatures = [...]string{
	reflect.Bool: "b", reflect.Int32: "i", reflect.Uint32: "u", reflect.Uint64: "t", reflect.Float64: "d", reflect.String: "s",
}

// marshaller appends values to a little-endian message, as [signatureOf] describes
// them. It is here because godbus takes over ten times as long over statistics,
// which would cost the daemon a frame at each reading.
type marshaller struct {
	wire []byte
	file *os.File // the message's one descriptor
}

func (m *marshaller) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Int32:
		m.uint32(uint32(v.Int()))
	case reflect.Uint32:
		m.uint32(uint32(v.Uint()))
	case reflect.Uint64:
		m.uint64(v.Uint())
	case reflect.Float64:
		m.uint64(math.Float64bits(v.Float()))
	case reflect.String:
		m.string(v.String())
	case reflect.Slice:
		m.array(signatureOf(v.Type().Elem())[0], func() {
			for i := range v.Len() {
				m.value(v.Index(i))
			}
		})
	case reflect.Map:
		m.array('{', func() {
			for key, element := range v.Seq2() {
				m.entry(key.String(), element)
			}
		})
	case reflect.Struct:
		m.structure(v)
	default:
		m.file = v.Interface().(*os.File)
		m.uint32(0)
	}
}

func (m *marshaller) structure(v reflect.Value) {
	if entries := entriesOf(v.Type()); entries != nil {
		m.array('{', func() {
			for _, e := range entries {
				m.entry(e.key, v.FieldByIndex(e.index))
			}
		})
		return
	}
	m.align(8)
	for _, field := range v.Fields() {
		m.value(field)
	}
}

func (m *marshaller) entry(key string, v reflect.Value) {
	m.align(8)
	m.string(key)
	signature := signatureOf(v.Type())
	m.wire = append(append(append(m.wire, byte(len(signature))), signature...), 0)
	if v.Kind() == reflect.String {
		m.string(shortened(v.String()))
	} else {
		m.value(v)
	}
}

// array writes the length of what items writes. Their signature starts with code.
func (m *marshaller) array(code byte, items func()) {
	m.uint32(0)
	length := len(m.wire) - 4
	if strings.IndexByte("td({", code) >= 0 {
		m.align(8)
	}
	start := len(m.wire)
	items()
	binary.LittleEndian.PutUint32(m.wire[length:], uint32(len(m.wire)-start))
}

// string replaces what D-Bus forbids, for which a bus would drop the daemon.
func (m *marshaller) string(s string) {
	s = strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", "\uFFFD"), "\uFFFD")
	m.uint32(uint32(len(s)))
	m.wire = append(append(m.wire, s...), 0)
}

func (m *marshaller) uint32(n uint32) {
	m.align(4)
	m.wire = binary.LittleEndian.AppendUint32(m.wire, n)
}

func (m *marshaller) uint64(n uint64) {
	m.align(8)
	m.wire = binary.LittleEndian.AppendUint64(m.wire, n)
}

func (m *marshaller) align(size int) {
	m.wire = append(m.wire, make([]byte, -len(m.wire)&(size-1))...)
}

// shortened cuts a name or a message, so that one client's cannot fill everyone's reply.
func shortened(s string) string {
	const longest = 4096
	return s[:min(len(s), longest)]
}
