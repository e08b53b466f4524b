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
	// These belong to the connection's goroutine.
	endTurn  func()
	surfaces map[ipc.SurfaceID]*surface

	name                                        atomic.Pointer[string] // nil until the client has said hello
	nodes, commits, bytesReceived, nodesLaidOut atomic.Uint64
}

const maxNameBytes = 256

func newClient(e *Engine, id uint32, conn net.Conn, peer Peer) *client {
	return &client{
		engine: e, id: id, peer: peer, log: e.options.Log.With("client", id, "pid", peer.PID),
		in: ipc.NewReader(conn, e.options.Limits.MessageBytes), out: newOutbox(conn),
		atlas: glyphatlas.New(e.options.Atlas), surfaces: map[ipc.SurfaceID]*surface{}, endTurn: func() {},
	}
}

func (c *client) serve() {
	defer c.release()
	defer func() {
		if cause := recover(); cause != nil {
			c.end(fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()))
		}
	}()
	for {
		// A client that does not read its answers gets no more of them.
		c.out.waitForRoom()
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
	if errors.Is(cause, io.EOF) || errors.Is(cause, syscall.ECONNRESET) {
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
}

func (c *client) handle(message ipc.Message) error {
	if c.name.Load() == nil {
		return c.greet(message)
	}
	switch m := message.(type) {
	case ipc.Commit:
		c.commit(m)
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
		c.out.send(c.engine.answer(c.peer, m))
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
		c.endTurn = c.engine.awaitTurn()
		c.log.Warn("restoring a client that the last daemon died with", "name", hello.Name)
	}
	c.name.Store(&hello.Name)
	c.out.send(ipc.Welcome{Version: ipc.Version, Limits: c.engine.options.Limits})
	return nil
}

func (c *client) commit(commit ipc.Commit) {
	var err error
	if s := c.surfaces[commit.Surface]; s != nil {
		err = s.commit(commit)
	} else {
		err = c.open(commit)
	}
	if err == nil {
		c.surfaces[commit.Surface].show()
		return
	}
	refused := ipc.Refused{Surface: commit.Surface, Serial: commit.Serial, Reason: err.Error()}
	if refusal, ok := errors.AsType[*scene.RefusalError](err); ok {
		refused.Node, refused.Reason = refusal.Node, refusal.Reason
	}
	c.out.send(refused)
}

func (c *client) open(commit ipc.Commit) error {
	if commit.Surface == 0 {
		return errors.New("surface id 0 is reserved")
	}
	if limit := c.engine.options.Limits.Windows; len(c.surfaces) >= int(limit) {
		return fmt.Errorf("one window too many; the limit is %d (limits.windows)", limit)
	}
	s := newSurface(c, commit.Surface)
	if err := s.commit(commit); err != nil {
		s.close()
		return err
	}
	c.surfaces[commit.Surface] = s
	return nil
}
