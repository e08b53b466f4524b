package engine

import (
	"net"
	"reflect"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/internal/bulk"
	"github.com/compositord/compositord/ipc"
)

const (
	// roomyBytes is the backlog at which the daemon stops reading a client.
	roomyBytes = 1 << 20
	// maxEventBytes is what may be queued beyond that: hours of input that the
	// client has not read. It is then disconnected.
	maxEventBytes = 16 << 20
	// maxLatest bounds the search for a message to replace.
	maxLatest = 64
	// farewellTime is how long a last message waits for a client that does not read.
	farewellTime = time.Second
)

// outbox sends messages in order, and never makes the sender wait. A message
// normally goes straight into the socket; a goroutine exists only while the
// socket is full, and meanwhile reports of state replace their predecessors.
type outbox struct {
	conn net.Conn
	raw  syscall.RawConn // nil for a connection in memory

	mu      sync.Mutex
	changed sync.Cond
	queue   []byte
	// latest holds the messages, after those in queue, that a newer one may yet replace.
	latest   []ipc.Message
	writing  int // bytes that the goroutine has taken
	draining bool
	overdraw int // bytes queued since there was last room
	closing  bool
}

func newOutbox(conn net.Conn) *outbox {
	o := &outbox{conn: conn}
	o.changed.L = &o.mu
	if socket, ok := conn.(syscall.Conn); ok {
		o.raw, _ = socket.SyscallConn() // without it, the goroutine does all the writing
	}
	return o
}

func (o *outbox) send(message ipc.Message) { o.post(message, false) }

// post sends a message. If more is about to follow, a report of state waits for
// it, so that the client wakes once.
func (o *outbox) post(message ipc.Message, more bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if key, ok := subjectOf(message); ok && (more || o.draining) && len(o.latest) < maxLatest {
		o.latest = append(slices.DeleteFunc(o.latest, func(m ipc.Message) bool {
			other, _ := subjectOf(m)
			return other == key
		}), message)
		return
	}
	o.sendLocked(message)
}

// subject is what a message reports the state of.
type subject struct {
	message reflect.Type
	surface ipc.SurfaceID
	node    ipc.NodeID
	kind    ipc.EventKind
}

// subjectOf reports whether a message is outdated by the next with the same
// subject. Keys, clicks and edits never are.
func subjectOf(message ipc.Message) (key subject, ok bool) {
	key.message = reflect.TypeOf(message)
	switch m := message.(type) {
	case ipc.WindowState:
		key.surface = m.Surface
	case ipc.Scrolled:
		key.surface, key.node = m.Surface, m.Node
	case ipc.RowsWanted:
		key.surface, key.node = m.Surface, m.Node
	case ipc.Selected:
		key.surface, key.node = m.Surface, m.Node
	case ipc.Event:
		key.surface, key.node, key.kind = m.Surface, m.Node, m.Kind
		return key, m.Kind == ipc.DragMove || m.Kind == ipc.Resize
	default:
		return key, false
	}
	return key, true
}

func (o *outbox) queueLatest() {
	for _, m := range o.latest {
		o.queue = ipc.AppendMessage(o.queue, m)
	}
	o.latest = nil
}

func (o *outbox) sendLocked(message ipc.Message) {
	if o.closing {
		return
	}
	before := len(o.queue)
	o.queueLatest()
	o.queue = ipc.AppendMessage(o.queue, message)
	if before+o.writing <= roomyBytes {
		o.overdraw = 0
	} else if o.overdraw += len(o.queue) - before; o.overdraw > maxEventBytes {
		o.closeLocked()
		return
	}
	if o.draining {
		return
	}
	if o.raw != nil && len(o.queue) <= bulk.StepBytes {
		_ = o.raw.Write(o.writeNow) // an error comes up again in drain
	}
	if len(o.queue) > 0 {
		o.draining = true
		go o.drain()
	}
}

func (o *outbox) writeNow(fd uintptr) (done bool) {
	if n, err := syscall.SendmsgN(int(fd), o.queue, nil, nil, syscall.MSG_NOSIGNAL); err == nil {
		o.queue = o.queue[:copy(o.queue, o.queue[n:])]
	}
	return true
}

func (o *outbox) drain() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.queueLatest(); len(o.queue) > 0; o.queueLatest() {
		taken := o.queue
		o.queue, o.writing = nil, len(taken)
		o.mu.Unlock()
		err := bulk.Write(o.conn, taken)
		o.mu.Lock()
		if o.writing = 0; err != nil {
			o.closeLocked()
		}
		o.changed.Broadcast()
	}
	if o.draining = false; o.closing {
		o.closeLocked()
	}
}

// waitForRoom reports whether the connection is still open.
func (o *outbox) waitForRoom() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.queue)+o.writing > roomyBytes && !o.closing {
		o.changed.Wait()
	}
	return !o.closing
}

// hungUp reports whether either side has closed the connection, without reading from it.
func (o *outbox) hungUp() bool {
	if o.raw == nil {
		return o.conn.SetReadDeadline(time.Time{}) != nil // as a pipe does once either end is closed
	}
	var polled [1]unix.PollFd
	err := o.raw.Control(func(fd uintptr) {
		polled[0].Fd = int32(fd)
		_, _ = unix.Poll(polled[:], 0) // the next call makes up for an interrupted one
	})
	return err != nil || polled[0].Revents&unix.POLLHUP != 0
}

// closeWith closes the connection after a last message, and reports whether it was still open.
func (o *outbox) closeWith(last ipc.Message) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing {
		return false
	}
	_ = o.conn.SetWriteDeadline(time.Now().Add(farewellTime)) // it fails only if the write will
	o.sendLocked(last)
	if o.closing = true; !o.draining {
		o.closeLocked()
	}
	return true
}

func (o *outbox) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closeLocked()
}

func (o *outbox) closeLocked() {
	o.closing, o.queue, o.latest = true, nil, nil
	_ = o.conn.Close() // possibly again
	o.changed.Broadcast()
}

// wait returns once a closing outbox has no goroutine.
func (o *outbox) wait() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.draining {
		o.changed.Wait()
	}
}
