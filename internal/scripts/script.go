package scripts

import (
	"encoding/json"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/ipc"
)

// script serves one connection to the bus.
type script struct {
	host   *Host
	peer   engine.Peer
	signal func(ipc.WindowID, string)
	left   atomic.Bool
	client *client // of its latest window
}

func (s *script) Connect() (*os.File, error) {
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "daemon"), os.NewFile(uintptr(pair[1]), "caller")
	defer ours.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		theirs.Close()
		return nil, err
	}
	// The pair has the daemon's credentials, so it is the bus that says who this is.
	go s.host.engine.Serve(conn, s.peer)
	return theirs, nil
}

func (s *script) Show(source string) (id ipc.WindowID, err error) {
	h := s.host
	if !h.use(s.client) {
		if s.client, err = h.connect(s.peer); err != nil {
			return 0, err
		}
	}
	w, shown := &window{owner: s, client: s.client}, false
	defer func() {
		if !shown {
			w.memory.release()
			h.release(w.client)
		}
	}()
	scene, err := w.read(source)
	if err != nil {
		return 0, err
	}
	added := make(chan struct{})
	defer close(added)
	var reported ipc.WindowID // belongs to the UI goroutine
	w.Window, err = scene.Open(w.client.ctx, w.client.App, func(event scenefile.Event) {
		if event.Kind == scenefile.Ready {
			reported = event.Window
		}
		if s.report(reported, event); event.Kind == scenefile.Closed {
			go func() {
				<-added
				h.close(func(other *window) bool { return other == w })
			}()
		}
	})
	if err == nil {
		id = w.State().ID
		err = h.add(id, w)
	}
	shown = err == nil
	return id, err
}

func (w *window) read(source string) (*scenefile.Scene, error) {
	done, err := w.client.makeRoom(source)
	if err != nil {
		return nil, err
	}
	defer done()
	w.memory.claim.Meter = w.client.memory
	return scenefile.Read(strings.NewReader(source), scenefile.Options{Limits: w.client.Limits(), Reserve: w.memory.resize})
}

func (s *script) report(window ipc.WindowID, event scenefile.Event) {
	if s.left.Load() {
		return
	}
	text, err := json.Marshal(event)
	if err != nil {
		s.host.log.Error("cannot write an event", "window", window, "why", err)
		return
	}
	s.signal(window, string(text))
}

// Update is for the window's own user alone. Root may look, but not put words in its mouth.
func (s *script) Update(id ipc.WindowID, updates string) error {
	w, err := s.host.find(id, func(owner engine.Peer) bool { return owner.UID == s.peer.UID })
	if err != nil {
		return err
	}
	done, err := w.client.makeRoom(updates)
	if err != nil {
		return err
	}
	defer done()
	return w.Apply(w.client.ctx, updates)
}

func (s *script) Close(id ipc.WindowID) error {
	w, err := s.host.find(id, s.peer.Sees)
	if err != nil {
		return err
	}
	if s.host.close(func(other *window) bool { return other == w }); w.owner != s {
		w.owner.report(id, scenefile.Event{Kind: scenefile.Closed})
	}
	return nil
}

func (s *script) Leave() {
	s.left.Store(true)
	s.host.close(func(w *window) bool { return w.owner == s && !w.Keep() })
}
