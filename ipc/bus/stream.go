package bus

import (
	"bytes"
	"encoding/binary"
	"errors"
	"net"
	"os"
	"sync"
	"syscall"

	"github.com/godbus/dbus/v5"
)

// stream is a bus socket that sends descriptors and takes none.
//
// On a socket of its own, godbus takes descriptors from any peer, leaks those that
// no method expects, and panics beyond recovery at an array of them. Given a
// stream it only reads, so the kernel discards them. It then sends none either,
// which stream makes up for: a reply holds a ticket from [stream.lend] in a
// descriptor's place, and the file leaves with the reply's bytes.
type stream struct {
	buffered

	mu         sync.Mutex
	closed     bool
	lastTicket dbus.UnixFDIndex
	// A file is held by ticket, and then by the serial of its reply.
	lent    map[dbus.UnixFDIndex]*os.File
	leaving map[uint32]*os.File
}

func newStream(conn *net.UnixConn) *stream {
	return &stream{buffered: buffer(conn), lent: map[dbus.UnixFDIndex]*os.File{}, leaving: map[uint32]*os.File{}}
}

// lend takes over a file, which must be the only one in its reply.
func (s *stream) lend(file *os.File) dbus.UnixFDIndex {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		file.Close()
		return 0
	}
	s.lastTicket++
	s.lent[s.lastTicket] = file
	return s.lastTicket
}

// intercept redeems the ticket in a message that is about to be encoded.
func (s *stream) intercept(message *dbus.Message) {
	for i, value := range message.Body {
		if ticket, ok := value.(dbus.UnixFDIndex); ok {
			message.Body[i] = dbus.UnixFDIndex(0)
			message.Headers[dbus.FieldUnixFDs] = dbus.MakeVariant(uint32(1))
			s.mu.Lock()
			if file := s.lent[ticket]; file != nil {
				s.leaving[message.Serial()] = file
				delete(s.lent, ticket)
			}
			s.mu.Unlock()
		}
	}
}

// Write is given one whole message, or one line of the handshake.
func (s *stream) Write(message []byte) (int, error) {
	if string(message) == "BEGIN\r\n" {
		if err := s.negotiate(); err != nil {
			return 0, err
		}
	}
	file := s.fileOf(message)
	if file == nil {
		return s.UnixConn.Write(message)
	}
	defer file.Close()
	sent, _, err := s.WriteMsgUnix(message, syscall.UnixRights(int(file.Fd())), nil)
	if err != nil || sent == len(message) {
		return sent, err
	}
	rest, err := s.UnixConn.Write(message[sent:])
	return sent + rest, err
}

func (s *stream) fileOf(message []byte) *os.File {
	const serialAt, serialEnd = 8, 12
	if len(message) < serialEnd {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	serial := binary.NativeEndian.Uint32(message[serialAt:])
	defer delete(s.leaving, serial)
	return s.leaving[serial]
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

// Close also closes the files that will now never be sent.
func (s *stream) Close() error {
	// First, so that no reply can leave without its file.
	err := s.UnixConn.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, file := range s.lent {
		file.Close()
	}
	for _, file := range s.leaving {
		file.Close()
	}
	s.closed, s.lent, s.leaving = true, nil, nil
	return err
}
