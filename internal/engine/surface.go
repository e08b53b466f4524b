package engine

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/overlay"
	"github.com/compositord/compositord/scene"
)

// surface joins a scene to its window, for which it is the [present.Source].
type surface struct {
	client *client
	id     ipc.SurfaceID
	// These are set by the first commit.
	window   *present.Window
	windowID ipc.WindowID
	painter  present.Painter
	guest    *guest // nil unless it fills a slot
	// pasteFor is the surface, this one or a guest within it, that last asked for the clipboard.
	pasteFor atomic.Pointer[surface]

	// closed is set before the scene is closed, so it holds for a reader who has mu.
	closed atomic.Bool
	// committing belongs to the connection's goroutine, and drawing to the window's.
	committing, drawing *quota.Stint

	// structure keeps commits from a reader that lets go of mu now and then. It is taken first.
	structure sync.RWMutex

	mu    sync.Mutex
	scene *scene.Scene
	// inFlight is the commit that has not been acknowledged, or 0.
	inFlight ipc.Serial
	received time.Time
	// updated says that the frame being painted holds that commit.
	updated  bool
	reported ipc.WindowState
	// What the client's counters hold of this surface.
	nodes, nodesLaidOut uint64
	weight              int
	animating           int
	// withdrawn says that the user closed the window while the app was not responding.
	withdrawn bool
	closeMark uint64 // the pulse's, at the last request to close
	command   command
	// early holds what the first commit asks of a window that is not yet open.
	early []func()
	// accessible is nil unless assistive technology observes the window.
	accessible *Accessible

	// audited is the state of the frame being painted, if that is to be audited.
	audited *scene.Cold

	commitTime time.Duration // of the commit in flight

	board    noticeboard
	weighing weighing
	updates  atomic.Uint64
	overlays atomic.Uint32 // an overlaySet
	// These belong to the window's goroutine.
	chronicle chronicle
	typist    typist
	overlay   *overlay.Overlay
}

func newSurface(c *client, id ipc.SurfaceID) *surface {
	options := &c.engine.options
	s := &surface{client: c, id: id}
	s.typist.surface, s.committing, s.drawing = s, s.newStint("a commit"), s.newStint("a frame")
	s.scene = scene.New(scene.Options{
		Fonts: options.Fonts, Atlas: c.atlas, Limits: options.Limits, Scale: c.engine.scale(), Surface: id, Host: s, Memory: c.memory, Textures: c.textures,
	})
	s.chronicle.settings = c.engine.Settings()
	s.scene.SetSettings(s.chronicle.settings)
	return s
}

func (s *surface) commit(commit ipc.Commit) error {
	received := time.Now()
	s.structure.Lock()
	defer s.structure.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inFlight != 0 {
		return fmt.Errorf("commit %d is still in flight; wait for its acknowledgement", s.inFlight)
	}
	before := s.scene.Window()
	s.committing.Restart()
	s.scene.SetStint(s.committing)
	defer s.scene.SetStint(nil)
	if err := s.scene.Commit(commit, received); s.committing.Err() != nil {
		return stoppedError{s.committing.Err()}
	} else if err != nil {
		return err
	}
	s.commitTime = time.Since(received)
	if err := s.configure(before, s.scene.Window()); err != nil {
		return err
	}
	s.inFlight, s.received = commit.Serial, received
	s.client.commits.Add(1)
	s.publish()
	return nil
}

// show asks for the frame of a commit. The connection's goroutine paints it if
// that can delay no other window: it is the only one, and never waits for a screen.
func (s *surface) show() {
	if len(s.client.surfaces) == 1 && !s.painter.WaitsForScreen() {
		s.window.InvalidateHere()
	} else {
		s.window.Invalidate()
	}
}

// configure opens the window, or passes on what has changed about it.
func (s *surface) configure(before, now ipc.Window) (err error) {
	if s.window == nil {
		options := &s.client.engine.options
		config := present.Config{Painter: options.Painter, Desktop: options.Desktop, Traits: s.traits(), Size: s.scene.AskedPixels(), Scale: s.scene.Scale()}
		if now.Guest.Slot != "" {
			s.guest = newGuest(s, now.Guest)
			config.Painter, config.Desktop = guestPainter, s.guest
		}
		s.painter = config.Painter
		config.Painted, config.Clock, config.Share, config.Stint = s.painted, options.Clock, s.client.process.work, s.drawing
		if s.window, err = present.Open(config, s); err != nil {
			return fmt.Errorf("open a window: %w", err)
		}
		s.client.engine.register(s)
		for _, f := range s.early {
			f()
		}
		s.early = nil
		return nil
	}
	if now != before {
		s.window.SetTraits(s.traits())
	}
	if s.scene.WantsResize() {
		s.window.SetSize(s.scene.AskedPixels())
	}
	return nil
}

// publish copies the scene's figures to where statistics are read, without its lock.
func (s *surface) publish() {
	nodes, laidOut := uint64(s.scene.Nodes()), s.scene.NodesLaidOut()
	s.client.nodes.Add(nodes - s.nodes)
	s.client.nodesLaidOut.Add(laidOut - s.nodesLaidOut)
	s.nodes, s.nodesLaidOut = nodes, laidOut
	s.setWeight(s.scene.Weight())

	size, _ := s.scene.Size()
	s.board.describe(s.scene.Window().Title, size, s.scene.Scale(), s.animating)
	if state := (ipc.WindowState{Surface: s.id, Window: s.windowID, Size: size, Scale: float32(s.scene.Scale())}); state != s.reported {
		s.reported = state
		s.client.out.send(state)
	}
}

func (s *surface) close() {
	s.closed.Store(true)
	if s.window != nil {
		s.client.engine.unregister(s)
		s.window.Close()
		s.typist.close()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leaveObserver()
	s.scene.Close()
	s.setWeight(0)
	s.client.atlas.Trim()
	s.client.nodes.Add(-s.nodes)
	s.client.user.windows.Give(1)
}
