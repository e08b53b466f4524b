package bus

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/godbus/dbus/v5"
)

// stream is the daemon's socket to a bus. It sends descriptors and takes none.
//
// On a socket of its own, godbus takes descriptors from any peer, leaks those that
// no method expects, and panics beyond recovery at an array of them. Given a
// stream it only reads, so the kernel discards them. It then sends none either, so
// the daemon's replies and signals go past it, by [stream.send].
type stream struct {
	buffered
	writing sync.Mutex // keeps a message whole
	serial  atomic.Uint32
}

// GetSerial numbers both godbus's messages and ours.
func (s *stream) GetSerial() uint32 {
	for {
		if serial := s.serial.Add(1); serial != 0 {
			return serial
		}
	}
}

func (s *stream) RetireSerial(uint32) {}

type headers map[dbus.HeaderField]any

// maxMessage is under 32 MiB, past which a system bus drops the sender.
const maxMessage = 31 << 20

// send sends a message, of whose body one value may be a file.
func (s *stream) send(kind dbus.Type, to string, fields headers, body ...reflect.Value) error {
	var (
		m         marshaller
		signature strings.Builder
		rights    []byte
	)
	for _, value := range body {
		signature.WriteString(signatureOf(value.Type()))
		m.value(value)
	}
	if len(m.wire) > maxMessage {
		return fmt.Errorf("the message is %d bytes, and a bus carries %d; use compositorctl", len(m.wire), maxMessage)
	}
	fields[dbus.FieldDestination], fields[dbus.FieldSignature] = to, dbus.ParseSignatureMust(signature.String())
	if m.file != nil {
		fields[dbus.FieldUnixFDs], rights = uint32(1), syscall.UnixRights(int(m.file.Fd()))
	}
	head := dbus.Message{Type: kind, Flags: dbus.FlagNoReplyExpected, Headers: map[dbus.HeaderField]dbus.Variant{}}
	for field, value := range fields {
		head.Headers[field] = dbus.MakeVariant(value)
	}
	var encoded bytes.Buffer
	if err := head.EncodeTo(&encoded, binary.LittleEndian); err != nil {
		return err
	}
	const lengthAt, serialAt = 4, 8
	message := slices.Concat(encoded.Bytes(), m.wire)
	binary.LittleEndian.PutUint32(message[lengthAt:], uint32(len(m.wire)))
	binary.LittleEndian.PutUint32(message[serialAt:], s.GetSerial())
	if _, err := s.write(message, rights); err != nil {
		s.Close() // since part of a message may have left; godbus then ends the connection
	}
	return nil
}

// Write is given one whole message, or one line of the handshake.
func (s *stream) Write(message []byte) (int, error) {
	if string(message) == "BEGIN\r\n" {
		if err := s.negotiate(); err != nil {
			return 0, err
		}
	}
	return s.write(message, nil)
}

func (s *stream) write(message, rights []byte) (int, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	sent, _, err := s.WriteMsgUnix(message, rights, nil)
	if err != nil || sent == len(message) {
		return sent, err
	}
	rest, err := s.UnixConn.Write(message[sent:])
	return sent + rest, err
}

// negotiate adds to the handshake the step that godbus leaves out.
func (s *stream) negotiate() error {
	if _, err := s.UnixConn.Write([]byte("NEGOTIATE_UNIX_FD\r\n")); err != nil {
		return err
	}
	var answer []byte
	for next := make([]byte, 1); !bytes.HasSuffix(answer, []byte("\r\n")); answer = append(answer, next...) {
		if _, err := s.Read(next); err != nil {
			return err
		}
	}
	if !bytes.HasPrefix(answer, []byte("AGREE_UNIX_FD")) {
		return errors.New("it passes no descriptors")
	}
	return nil
}
