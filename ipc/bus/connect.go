package bus

import (
	"context"
	"fmt"
	"time"

	"github.com/godbus/dbus/v5"
)

// Kind says which bus to use.
type Kind string

// The buses.
const (
	Session Kind = "session"
	System  Kind = "system"
)

// timeout bounds each wait for the bus itself, which answers at once unless it hangs.
const timeout = 3 * time.Second

// connect joins a bus and runs setUp on the connection. It never launches a bus.
func connect(ctx context.Context, kind Kind, setUp func(*dbus.Conn) error, options ...dbus.ConnOption) (*dbus.Conn, error) {
	dial := dbus.SessionBusPrivateNoAutoStartup
	if kind == System {
		dial = dbus.SystemBusPrivate
	}
	conn, err := dial(options...)
	if err != nil {
		return nil, fmt.Errorf("%s bus: %w", kind, err)
	}
	// The handshake takes no context, but ends when the connection closes.
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("no answer in %v", timeout))
	defer cancel()
	inTime := context.AfterFunc(ctx, func() { conn.Close() })
	if err = conn.Auth(nil); err == nil {
		err = conn.Hello()
	}
	if err == nil {
		err = setUp(conn)
	}
	if !inTime() {
		err = context.Cause(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("%s bus: %w", kind, err)
	}
	return conn, nil
}
