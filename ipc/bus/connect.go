package bus

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"regexp"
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

// address returns the bus's addresses, separated by semicolons.
func (k Kind) address() string {
	if k == System {
		return cmp.Or(os.Getenv("DBUS_SYSTEM_BUS_ADDRESS"), "unix:path=/run/dbus/system_bus_socket")
	}
	dir := cmp.Or(os.Getenv("XDG_RUNTIME_DIR"), fmt.Sprint("/run/user/", os.Getuid()))
	return cmp.Or(os.Getenv("DBUS_SESSION_BUS_ADDRESS"), "unix:path="+dbus.EscapeBusAddressValue(dir+"/bus"))
}

// dial connects to the first of the bus's sockets that answers.
//
// Given a plain stream, godbus tells the bus that it takes no descriptors. On a
// socket of its own it takes them from any peer, leaks those that no method
// expects, and panics beyond recovery at an array of them.
func (k Kind) dial() (*dbus.Conn, error) {
	address := k.address()
	err := fmt.Errorf("%q names no Unix socket", address)
	for _, match := range socketKey.FindAllStringSubmatch(address, -1) {
		var path string
		if path, err = dbus.UnescapeBusAddressValue(match[2]); err != nil {
			continue
		}
		if match[1] == "abstract" {
			path = "@" + path
		}
		var stream net.Conn
		if stream, err = net.Dial("unix", path); err == nil {
			return dbus.NewConn(stream)
		}
	}
	return nil, err
}

// socketKey finds the socket in each address of the form unix:key=value,key=value.
var socketKey = regexp.MustCompile(`(?:^|;)unix:(?:[^;]*,)?(path|abstract)=([^,;]*)`)

// connect joins a bus and runs setUp on the connection. It never launches a bus.
func connect(ctx context.Context, kind Kind, setUp func(*dbus.Conn) error) (*dbus.Conn, error) {
	conn, err := kind.dial()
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
