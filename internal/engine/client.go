package engine

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"runtime/debug"
	"sync/atomic"
	"syscall"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/bulk"
	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
)

// client is one connection.
type client struct {
	engine  *Engine
	id      uint32
	peer    Peer
	log     *slog.Logger
	in      *ipc.Reader
	out     *outbox
	atlas   *glyphatlas.Atlas
	pulse   pulse
	reports reports

	user             *user
	process          *process
	memory, textures *quota.Meter
	// These count the buffer of messages from the client, and an answer that it has yet to read.
	incoming, unread quota.Claim

	// These belong to the connection's goroutine.
	endTurn  func()
	surfaces map[ipc.SurfaceID]*surface

	name                                        atomic.Pointer[string] // nil until the client has said hello
	nodes, commits, bytesReceived, nodesLaidOut atomic.Uint64
}

const maxNameBytes = 256

func newClient(e *Engine, id uint32, conn net.Conn, peer Peer) *client {
	c := &client{
		engine: e, id: id, peer: peer, log: e.options.Log.With("client", id, "pid", peer.PID),
		in: ipc.NewReader(conn, e.options.Limits.MessageBytes), out: newOutbox(conn),
		user: e.accounts.user(peer.UID), process: e.accounts.enter(peer), surfaces: map[ipc.SurfaceID]*surface{}, endTurn: func() {},
	}
	c.memory, c.textures = e.accounts.meters(c.user)
	c.incoming.Meter, c.unread.Meter, c.in.Allocate = c.memory, c.memory, c.allocate
	atlas := e.options.Atlas
	atlas.Meter = c.textures
	c.atlas = glyphatlas.New(atlas)
	return c
}

// allocate makes a buffer for messages, which for a huge one is as much work as a commit.
func (c *client) allocate(pending []byte, capacity int) ([]byte, error) {
	if err := c.incoming.Resize(capacity); err != nil {
		return nil, err
	}
	if capacity > bulk.StepBytes {
		c.process.work.Lock()
		defer c.process.work.Unlock()
	}
	return bulk.Clone(pending, capacity), nil
}

func (c *client) serve() {
	defer c.release()
	defer func() {
		if cause := recover(); cause != nil {
			c.end(fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()))
		}
	}()
	// A client that does not read its answers gets no more of them.
	for c.out.waitForRoom() {
		c.unread.Set(0)
		before := c.in.BytesRead()
		message, err := c.in.Read()
		switch message.(type) {
		case ipc.ReportReady, ipc.Report: // reading the figures does not move them
		default:
			c.bytesReceived.Add(c.in.BytesRead() - before)
		}
		if err == nil {
			err = c.handle(message)
		}
		if err != nil {
			c.end(err)
			return
		}
	}
}

// end closes the connection, telling the client why unless it has simply gone.
// It may be called from any goroutine.
func (c *client) end(cause error) {
	if errors.Is(cause, io.EOF) || errors.Is(cause, syscall.ECONNRESET) || errors.Is(cause, errClientGone) {
		c.out.close()
	} else if c.out.closeWith(ipc.Fatal{Reason: cause.Error()}) {
		c.log.Warn("ending client", "cause", cause)
	}
}

func (c *client) release() {
	for _, s := range c.surfaces {
		s.close()
	}
	c.endTurn()
	c.pulse.stop()
	c.atlas.Close()
	c.out.wait()
	c.incoming.Set(0)
	c.unread.Set(0)
	c.engine.accounts.leave(c.process)
}

func (c *client) handle(message ipc.Message) error {
	if _, takesTurn := message.(ipc.Commit); !takesTurn {
		c.process.work.Pass() // so that a flood over many connections is no worse than over one
	}
	if c.name.Load() == nil {
		return c.greet(message)
	}
	switch m := message.(type) {
	case ipc.Commit:
		return c.commit(m)
	case ipc.CloseSurface:
		// A surface whose every commit was refused never existed, which is no fault.
		if s := c.surfaces[m.Surface]; s != nil {
			delete(c.surfaces, m.Surface)
			s.close()
		}
	case ipc.Restored:
		c.endTurn()
	case ipc.Pong:
		c.answered()
	case ipc.Repaint:
		if s := c.surfaces[m.Surface]; s != nil {
			s.window.Repaint()
		}
	case ipc.ReportReady:
		c.reports.announce()
	case ipc.Report:
		return c.reports.take(m)
	case ipc.Query:
		if m.Topic == ipc.TopicStats {
			c.engine.gatherReports(c.peer, c)
		}
		answer := c.engine.answer(c.peer, m)
		if err := c.unread.Resize(len(answer.Body)); err != nil {
			answer.Body, answer.Error = nil, err.Error()
		}
		c.out.send(answer)
	default:
		return fmt.Errorf("a client may not send %T here", message)
	}
	return nil
}

func (c *client) greet(message ipc.Message) error {
	hello, ok := message.(ipc.Hello)
	switch {
	case !ok:
		return fmt.Errorf("the first message must be Hello, not %T", message)
	case hello.Version != ipc.Version:
		return fmt.Errorf("the client speaks protocol version %d, and the daemon version %d", hello.Version, ipc.Version)
	case len(hello.Name) > maxNameBytes:
		return fmt.Errorf("the client's name is %d bytes; the limit is %d", len(hello.Name), maxNameBytes)
	}
	if hello.Suspect {
		c.endTurn = c.engine.awaitSuspects()
		c.log.Warn("restoring a client that the last daemon died with", "name", hello.Name)
	}
	c.name.Store(&hello.Name)
	c.out.send(ipc.Welcome{Version: ipc.Version, Limits: c.engine.options.Limits})
	return nil
}

// commit answers a commit, or returns why the client must end.
func (c *client) commit(commit ipc.Commit) error {
	err := c.apply(commit)
	if err == nil {
		c.surfaces[commit.Surface].show()
		return nil
	}
	if _, ok := errors.AsType[stoppedError](err); ok {
		return err
	}
	refused := ipc.Refused{Surface: commit.Surface, Serial: commit.Serial, Reason: err.Error()}
	if refusal, ok := errors.AsType[*scene.RefusalError](err); ok {
		refused.Node, refused.Reason = refusal.Node, refusal.Reason
	}
	c.out.send(refused)
	return nil
}

func (c *client) apply(commit ipc.Commit) error {
	c.process.work.Lock()
	defer c.process.work.Unlock()
	if s := c.surfaces[commit.Surface]; s != nil {
		return s.commit(commit)
	}
	return c.open(commit)
}

func (c *client) open(commit ipc.Commit) error {
	if commit.Surface == 0 {
		return errors.New("surface id 0 is reserved")
	}
	if limit := c.engine.options.Limits.Windows; len(c.surfaces) >= int(limit) {
		return fmt.Errorf("one window too many; the limit is %d (limits.windows)", limit)
	}
	if err := c.user.windows.Take(1); err != nil {
		return err
	}
	s := newSurface(c, commit.Surface)
	c.surfaces[commit.Surface] = s // from where it is closed even after a panic
	if err := s.commit(commit); err != nil {
		delete(c.surfaces, commit.Surface)
		s.close()
		return err
	}
	return nil
}
