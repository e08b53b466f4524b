package session

import (
	"context"
	"sync"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/ipc/bus"
)

// Bus is a connection that tells of signals in their order among replies. It is safe for concurrent use.
type Bus struct {
	*dbus.Conn
	// User runs the bus.
	User uint32

	listeners *listeners
}

const busName = "org.freedesktop.DBus"

// Join connects to the bus at address until ctx ends or it is closed.
func Join(ctx context.Context, address string, options ...dbus.ConnOption) (*Bus, error) {
	b := &Bus{listeners: new(listeners)}
	var err error
	if b.Conn, err = bus.Join(ctx, address, append(options, dbus.WithContext(ctx), dbus.WithSignalHandler(b.listeners))...); err != nil {
		return nil, err
	}
	if err := b.BusObject().Call(busName+".GetConnectionUnixUser", 0, busName).Store(&b.User); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Done is closed once the connection is.
func (b *Bus) Done() <-chan struct{} { return b.Context().Done() }

// listeners is a set of *listener.
type listeners struct{ sync.Map }

type listener struct {
	sender, iface string
	hear          func(member string, signal *dbus.Signal)
}

// DeliverSignal implements [dbus.SignalHandler].
func (all *listeners) DeliverSignal(iface, member string, signal *dbus.Signal) {
	for key := range all.Range {
		if l := key.(*listener); l.sender == signal.Sender && l.iface == iface {
			l.hear(member, signal)
		}
	}
}

// Listen calls hear with the signals of an interface from a unique name, until ctx
// ends. No later message is read until hear returns, so it must not block.
func (b *Bus) Listen(ctx context.Context, sender, iface string, hear func(member string, signal *dbus.Signal), narrow ...dbus.MatchOption) error {
	l, rule := &listener{sender, iface, hear}, append([]dbus.MatchOption{dbus.WithMatchSender(sender), dbus.WithMatchInterface(iface)}, narrow...)
	b.listeners.Store(l, nil)
	err := b.AddMatchSignalContext(ctx, rule...)
	context.AfterFunc(ctx, func() {
		b.listeners.Delete(l)
		_ = b.RemoveMatchSignal(rule...) // it fails once the bus has gone, and the rule with it
	})
	return err
}

// Owner returns the unique name that owns a name, or nothing.
func (b *Bus) Owner(ctx context.Context, name string) (owner string) {
	_ = b.BusObject().CallWithContext(ctx, busName+".GetNameOwner", 0, name).Store(&owner) // having none is an error
	return owner
}

// WhileOwned calls serve for each owner that a name has, one at a time, with a
// context that ends when that owner goes. It returns once the connection is closed.
func (b *Bus) WhileOwned(name string, serve func(ctx context.Context, owner string)) error {
	ctx, changed := b.Context(), NewBell()
	err := b.Listen(ctx, busName, busName, func(member string, signal *dbus.Signal) {
		if member == "NameOwnerChanged" && signal.Body[0] == name {
			changed.Ring()
		}
	}, dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, name))
	if err != nil {
		return err
	}
	WhileSame(ctx, changed, func() string { return b.Owner(ctx, name) }, serve)
	return nil
}

// WhileSame runs serve for as long as read gives one value other than zero, and again for the
// next such value, until ctx ends. It reads at first and whenever changed rings.
func WhileSame[T comparable](ctx context.Context, changed Bell, read func() T, serve func(context.Context, T)) {
	var zero T
	for now := read(); ctx.Err() == nil; {
		value := now
		lasting, stop := context.WithCancel(ctx)
		var serving sync.WaitGroup
		if value != zero {
			serving.Go(func() { serve(lasting, value) })
		}
		for now == value && changed.Wait(ctx) {
			now = read()
		}
		stop()
		serving.Wait()
	}
}

// Bell wakes one goroutine, once for any number of rings.
type Bell chan struct{}

// NewBell returns a bell that has not rung.
func NewBell() Bell { return make(Bell, 1) }

// Ring does not block.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// Wait reports whether the bell rang before ctx ended.
func (b Bell) Wait(ctx context.Context) bool {
	select {
	case <-b:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
