package ibus

import (
	"context"
	"errors"
	"image"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/session"
)

const (
	name         = "org.freedesktop.portal.IBus"
	path         = "/org/freedesktop/IBus"
	inputContext = "org.freedesktop.IBus.InputContext"

	showsPreedit, reportsFocus = 1 << 0, 1 << 3 // capabilities
	releaseMask                = 1 << 30
)

// Follow calls use with an input method while IBus runs, and with nil when it
// stops, until the connection is closed. It does not start IBus.
func Follow(b *session.Bus, use func(engine.InputMethod), log *slog.Logger) error {
	return b.WhileOwned(name, func(ctx context.Context, owner string) {
		m, err := open(ctx, b, owner)
		if err != nil {
			log.Warn("IBus gives no input context; typing goes on without it", "why", err)
			return
		}
		use(m)
		log.Info("using the input method")
		m.run(ctx)
		use(nil)
		log.Info("the input method has gone")
	})
}

// method makes its calls one at a time, on a goroutine of its own.
type method struct {
	user    uint32
	context dbus.BusObject
	work    session.Bell
	// focused is the composer that the context works for, and that hears its signals.
	focused atomic.Pointer[composer]
	placed  image.Rectangle // the caret, as IBus has it

	mu     sync.Mutex
	wanted *composer
	offers []offer
	closed bool
}

type offer struct {
	from   *composer
	stroke input.Keystroke
	answer func(taken bool)
}

func open(ctx context.Context, b *session.Bus, owner string) (*method, error) {
	var at dbus.ObjectPath
	if err := b.Object(owner, path).CallWithContext(ctx, "org.freedesktop.IBus.Portal.CreateInputContext", 0, "compositord").Store(&at); err != nil {
		return nil, err
	}
	m := &method{user: b.User, context: b.Object(owner, at), work: session.NewBell()}
	return m, errors.Join(
		b.Listen(ctx, owner, inputContext, func(member string, signal *dbus.Signal) {
			if c := m.focused.Load(); c != nil {
				c.hear(member, signal.Body)
			}
		}, dbus.WithMatchObjectPath(at)),
		m.call(ctx, "SetCapabilities", uint32(showsPreedit|reportsFocus)).Err,
	)
}

func (m *method) call(ctx context.Context, member string, args ...any) *dbus.Call {
	return m.context.CallWithContext(ctx, inputContext+"."+member, 0, args...)
}

// User implements [engine.InputMethod].
func (m *method) User() uint32 { return m.user }

// Begin implements [engine.InputMethod].
func (m *method) Begin(say func(input.Event)) engine.Composer {
	c := &composer{method: m, say: say}
	m.change(func() { m.wanted = c })
	return c
}

func (m *method) change(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
	m.work.Ring()
}

// run serves until ctx ends. A call that fails is not repeated: a key then counts
// as declined, and if IBus has died the bus soon says so.
func (m *method) run(ctx context.Context) {
	for open := true; open; {
		open = m.work.Wait(ctx)
		m.mu.Lock()
		offers := m.offers
		m.offers, m.closed = nil, !open
		m.mu.Unlock()
		for _, o := range offers {
			m.focus(ctx, o.from)
			o.answer(m.process(ctx, o))
		}
		m.mu.Lock()
		wanted := m.wanted
		m.mu.Unlock()
		m.focus(ctx, wanted)
	}
}

// focus makes the context work for c, which may be nil, and tells it of the caret.
func (m *method) focus(ctx context.Context, c *composer) {
	if was := m.focused.Load(); was != c {
		if m.focused.Store(nil); was != nil {
			// IBus may now commit the unfinished text, which the editor has already kept. Nobody hears it.
			m.call(ctx, "FocusOut")
			m.call(ctx, "Reset")
		}
		if m.focused.Store(c); c != nil {
			m.call(ctx, "FocusIn")
		}
	}
	if c == nil {
		return
	}
	if caret := c.caret.Load(); caret != nil && *caret != m.placed {
		m.placed = *caret
		m.call(ctx, "SetCursorLocation", int32(caret.Min.X), int32(caret.Min.Y), int32(caret.Dx()), int32(caret.Dy()))
	}
}

func (m *method) process(ctx context.Context, o offer) (taken bool) {
	state := o.stroke.State
	if o.stroke.Released {
		state |= releaseMask
	} else {
		o.from.pressed.Store(&o.stroke)
	}
	return m.call(ctx, "ProcessKeyEvent", o.stroke.Symbol, o.stroke.Code, state).Store(&taken) == nil && taken
}
