package engine

import (
	"errors"
	"image"
	"slices"
	"sync"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene"
)

// slots joins the slots that hosts offer to the guests that ask for them. Its
// lock guards every link between the two, and is held only briefly.
type slots struct {
	mu     sync.Mutex
	byName map[slotName]*meeting
	// ports holds each host's, for inspection.
	ports map[*surface][]*port
}

// slotName is a slot's name among those of the user who hosts it.
type slotName struct {
	host uint32
	name string
}

// meeting holds those with an interest in one name, earliest first.
type meeting struct {
	ports  []*port
	guests []*guest
}

// change edits a meeting, which must leave no free pair that could be joined.
func (all *slots) change(name slotName, edit func(*meeting)) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byName == nil {
		all.byName, all.ports = map[slotName]*meeting{}, map[*surface][]*port{}
	}
	if all.byName[name] == nil {
		all.byName[name] = new(meeting)
	}
	m := all.byName[name]
	if edit(m); len(m.ports)+len(m.guests) == 0 {
		delete(all.byName, name)
	}
}

// fill gives a free port the earliest guest that it can have.
func (m *meeting) fill(p *port) { _ = slices.ContainsFunc(m.guests, p.join) }

// seat gives a free guest the earliest port that will have it.
func (m *meeting) seat(g *guest) {
	for _, p := range m.ports {
		if p.join(g) {
			return
		}
	}
}

// join reports whether g now fills p.
func (p *port) join(g *guest) bool {
	if p.guest != nil || g.port != nil || !slices.Contains(p.users, g.surface.client.peer.UID) || p.host.liesIn(g.surface) {
		return false
	}
	p.guest, g.port = g, p
	p.tell(scene.Showing{})
	p.host.window.Invalidate()
	return true
}

// liesIn reports whether s is other, or a guest somewhere within it. The caller holds the slots' lock.
func (s *surface) liesIn(other *surface) bool {
	for s != other && s.guest != nil && s.guest.port != nil {
		s = s.guest.port.host
	}
	return s == other
}

// outermost returns the surface that holds s, directly or not, or s itself.
func (s *surface) outermost() *surface {
	all := &s.client.engine.slots
	all.mu.Lock()
	defer all.mu.Unlock()
	for s.guest != nil && s.guest.port != nil {
		s = s.guest.port.host
	}
	return s
}

// withoutStrangers takes a picture of s, unless it shows a guest that caller may not see.
func (e *Engine) withoutStrangers(caller Peer, s *surface, take func() (*image.RGBA, error)) (*image.RGBA, error) {
	before := e.slots.showsStranger(caller, s)
	picture, err := take()
	if before || e.slots.showsStranger(caller, s) {
		return nil, errors.New("the window shows another user's program in a slot")
	}
	return picture, err
}

func (all *slots) showsStranger(caller Peer, s *surface) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	seen := map[*surface]bool{}
	var search func(s *surface) bool
	search = func(s *surface) bool {
		if seen[s] {
			return false
		}
		seen[s] = true
		return !caller.Sees(s.client.peer) || slices.ContainsFunc(all.ports[s], func(p *port) bool {
			// A guest that has gone stays in the picture until the next frame.
			return slices.ContainsFunc([]*guest{p.guest, p.shown}, func(g *guest) bool { return g != nil && search(g.surface) })
		})
	}
	return search(s)
}

// port is a host's end of a slot.
type port struct {
	all   *slots
	host  *surface
	name  slotName
	users []uint32

	guest   *guest
	showing scene.Showing
	// shown is the guest whose pixels frame holds.
	shown *guest
	frame *display.Texture
}

// OpenSlot implements [scene.Host].
func (s *surface) OpenSlot(slot ipc.Slot) scene.Port {
	uid := s.client.peer.UID
	p := &port{all: &s.client.engine.slots, host: s, name: slotName{uid, slot.Name}, users: slot.Users}
	if len(p.users) == 0 {
		p.users = []uint32{uid}
	}
	p.all.change(p.name, func(m *meeting) {
		m.ports, p.all.ports[s] = append(m.ports, p), append(p.all.ports[s], p)
		m.fill(p)
	})
	return p
}

// TabOut implements [scene.Host].
func (s *surface) TabOut(backwards bool) bool {
	return s.guest != nil && s.guest.toHost(func(host *surface) { host.window.Deliver(input.TabOut{Backwards: backwards}) })
}

// Close implements [scene.Port].
func (p *port) Close() {
	p.all.change(p.name, func(m *meeting) {
		m.ports = without(m.ports, p)
		if p.all.ports[p.host] = without(p.all.ports[p.host], p); len(p.all.ports[p.host]) == 0 {
			delete(p.all.ports, p.host)
		}
		if g := p.guest; g != nil {
			p.show(scene.Showing{Resize: p.showing.Resize})
			g.port, p.guest = nil, nil
			m.seat(g)
		}
	})
	p.setFrame(nil)
}

func without[T comparable](all []T, one T) []T {
	return slices.DeleteFunc(all, func(other T) bool { return other == one })
}

// Show implements [scene.Port].
func (p *port) Show(showing scene.Showing) {
	p.all.mu.Lock()
	defer p.all.mu.Unlock()
	p.show(showing)
}

func (p *port) show(showing scene.Showing) {
	before := p.showing
	if p.showing = showing; p.guest != nil {
		p.tell(before)
	}
}

// tell sends the guest what has changed, as a window system would.
func (p *port) tell(before scene.Showing) {
	deliver, now := p.guest.deliver, p.showing
	if now.Resize != before.Resize {
		deliver(now.Resize)
	}
	if now.Move != before.Move {
		deliver(now.Move)
	}
	if now.Visible != before.Visible {
		deliver(input.Visibility{Hidden: !now.Visible})
	}
	if now.Focused != before.Focused {
		deliver(input.Activation{Active: now.Focused})
	}
}

func (p *port) current() *guest {
	p.all.mu.Lock()
	defer p.all.mu.Unlock()
	return p.guest
}

// Deliver implements [scene.Port].
func (p *port) Deliver(event input.Event) {
	// Input is for the guest that the user saw.
	if g := p.current(); g != nil && g == p.shown {
		g.deliver(event)
	}
}

// Cursor implements [scene.Port].
func (p *port) Cursor() style.Cursor {
	if g := p.current(); g != nil {
		return style.Cursor(g.cursor.Load())
	}
	return style.CursorDefault
}

// Frame implements [scene.Port].
func (p *port) Frame() (*display.Texture, []image.Rectangle) {
	p.all.mu.Lock()
	g, fresh := p.guest, p.guest != p.shown
	p.shown = g
	p.all.mu.Unlock()
	if fresh {
		p.setFrame(nil)
	}
	if g == nil {
		return nil, nil
	}
	frame, changed := g.copyTo(p.frame)
	p.setFrame(frame)
	return frame, changed
}

func (p *port) setFrame(frame *display.Texture) {
	if p.frame != nil && p.frame != frame {
		p.frame.Release()
	}
	p.frame = frame
}
