package ipc

import (
	"encoding/binary"
	"errors"
	"slices"
)

// Message is one of this package's message structs, by value.
type Message interface {
	tag() tag
	// code writes the message's fields or, when reading, returns a message of
	// the same type filled from the input.
	code(c *coder) Message
}

// tag is the first byte of a message. Those of the daemon have the top bit set.
type tag uint8

const (
	tagHello tag = 0x01 + iota
	tagCommit
	tagCloseSurface
	tagQuery
	tagPong
	tagRestored
)

const (
	tagReportReady tag = 0x10
	tagReport      tag = 0x11
	tagRepaint     tag = 0x12

	tagReportWanted tag = 0xa0
)

const (
	tagWelcome tag = 0x81 + iota
	tagFatal
	tagAck
	tagRefused
	tagWindowState
	tagCloseRequested
	tagEvent
	tagAnswer
	tagScrolled
	tagRowsWanted
	tagFocused
	tagEdited
	tagSelected
	tagCopyWanted
	tagPing
)

// messageTypes holds the zero value of every message, by tag.
var messageTypes = func() (byTag [256]Message) {
	for _, m := range []Message{
		Hello{}, Commit{}, CloseSurface{}, Query{},
		Welcome{}, Fatal{}, Ack{}, Refused{}, WindowState{}, CloseRequested{}, Event{}, Answer{},
		Scrolled{}, RowsWanted{}, Focused{}, Edited{}, Selected{}, CopyWanted{}, Ping{}, Pong{}, Restored{},
		ReportReady{}, Report{}, ReportWanted{}, Repaint{},
	} {
		byTag[m.tag()] = m
	}
	return byTag
}()

// AppendMessage appends m, with its tag and length, to dst.
func AppendMessage(dst []byte, m Message) []byte {
	head, payload := AppendHead(dst, m)
	return append(head, payload...)
}

// AppendHead is [AppendMessage] without the copy of a [Commit]'s operations or an
// [Answer]'s body. These are the payload, which must follow the head.
func AppendHead(dst []byte, m Message) (head, payload []byte) {
	// Most lengths take one byte. A longer one moves the fields up.
	c := coder{buf: append(dst, byte(m.tag()), 0)}
	body := len(c.buf)
	m.code(&c)
	var length [binary.MaxVarintLen64]byte
	n := binary.PutUvarint(length[:], uint64(len(c.buf)-body+len(c.payload)))
	return slices.Replace(c.buf, body-1, body, length[:n]...), c.payload
}

// decoded ends a code method. It spares a writer the allocation.
func decoded[M Message](c *coder, m M) Message {
	if !c.reading {
		return nil
	}
	return m
}

// greeting starts the first message of each side.
func (c *coder) greeting(version *uint32) {
	const magic = "compositord"
	if !c.reading {
		c.buf = append(c.buf, magic...)
	} else if len(c.buf) < len(magic) || string(c.take(len(magic))) != magic {
		c.fail(errors.New("the peer does not speak the compositord protocol"))
	}
	unsigned(c, version)
}

func (c *coder) commitID(surface *SurfaceID, serial *Serial) {
	unsigned(c, surface)
	unsigned(c, serial)
}

func (Hello) tag() tag { return tagHello }
func (m Hello) code(c *coder) Message {
	c.greeting(&m.Version)
	c.string(&m.Name)
	c.bool(&m.Suspect)
	return decoded(c, m)
}

func (Commit) tag() tag { return tagCommit }
func (m Commit) code(c *coder) Message {
	c.commitID(&m.Surface, &m.Serial)
	c.bool(&m.Replace)
	c.lastBytes(&m.Ops)
	return decoded(c, m)
}

func (CloseSurface) tag() tag { return tagCloseSurface }
func (m CloseSurface) code(c *coder) Message {
	unsigned(c, &m.Surface)
	return decoded(c, m)
}

func (Repaint) tag() tag { return tagRepaint }
func (m Repaint) code(c *coder) Message {
	unsigned(c, &m.Surface)
	return decoded(c, m)
}

func (Query) tag() tag { return tagQuery }
func (m Query) code(c *coder) Message {
	unsigned(c, &m.Tag)
	octet(c, &m.Topic)
	unsigned(c, &m.Window)
	return decoded(c, m)
}

func (Welcome) tag() tag { return tagWelcome }
func (m Welcome) code(c *coder) Message {
	c.greeting(&m.Version)
	l := &m.Limits
	for _, limit := range []*uint32{
		&l.MessageBytes, &l.Nodes, &l.Depth, &l.TextBytes, &l.PathPoints, &l.ImageBytes, &l.Windows, &l.WindowSize,
	} {
		unsigned(c, limit)
	}
	return decoded(c, m)
}

func (Fatal) tag() tag { return tagFatal }
func (m Fatal) code(c *coder) Message {
	c.string(&m.Reason)
	return decoded(c, m)
}

func (Ack) tag() tag { return tagAck }
func (m Ack) code(c *coder) Message {
	c.commitID(&m.Surface, &m.Serial)
	signed(c, &m.Wait)
	return decoded(c, m)
}

func (Refused) tag() tag { return tagRefused }
func (m Refused) code(c *coder) Message {
	c.commitID(&m.Surface, &m.Serial)
	unsigned(c, &m.Node)
	c.string(&m.Reason)
	return decoded(c, m)
}

func (WindowState) tag() tag { return tagWindowState }
func (m WindowState) code(c *coder) Message {
	unsigned(c, &m.Surface)
	unsigned(c, &m.Window)
	c.units(&m.Size.W, &m.Size.H)
	c.float(&m.Scale)
	return decoded(c, m)
}

func (CloseRequested) tag() tag { return tagCloseRequested }
func (m CloseRequested) code(c *coder) Message {
	unsigned(c, &m.Surface)
	return decoded(c, m)
}

func (Event) tag() tag { return tagEvent }
func (m Event) code(c *coder) Message {
	c.nodeID(&m.Surface, &m.Serial, &m.Node)
	octet(c, &m.Kind)
	c.units(&m.At.X, &m.At.Y)
	octet(c, &m.Mods)
	c.units(&m.Delta.X, &m.Delta.Y)
	c.units(&m.Size.W, &m.Size.H)
	c.string(&m.Text)
	return decoded(c, m)
}

func (Answer) tag() tag { return tagAnswer }
func (m Answer) code(c *coder) Message {
	unsigned(c, &m.Tag)
	c.string(&m.Error)
	c.lastBytes(&m.Body)
	return decoded(c, m)
}

func (Ping) tag() tag                { return tagPing }
func (m Ping) code(c *coder) Message { return decoded(c, m) }

func (Pong) tag() tag                { return tagPong }
func (m Pong) code(c *coder) Message { return decoded(c, m) }

func (Restored) tag() tag                { return tagRestored }
func (m Restored) code(c *coder) Message { return decoded(c, m) }
