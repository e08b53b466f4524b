package bus

import (
	"bufio"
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

// busName is the name of the bus itself, and of its interface.
const busName = "org.freedesktop.DBus"

// timeout bounds each wait for the bus itself, which answers at once unless it hangs.
const timeout = 3 * time.Second

// Address returns the bus's addresses, separated by semicolons.
func (k Kind) Address() string {
	if k == System {
		return cmp.Or(os.Getenv("DBUS_SYSTEM_BUS_ADDRESS"), "unix:path=/run/dbus/system_bus_socket")
	}
	dir := cmp.Or(os.Getenv("XDG_RUNTIME_DIR"), fmt.Sprint("/run/user/", os.Getuid()))
	return cmp.Or(os.Getenv("DBUS_SESSION_BUS_ADDRESS"), "unix:path="+dbus.EscapeBusAddressValue(dir+"/bus"))
}

// dial connects to the first socket in address that answers.
func dial(address string) (*net.UnixConn, error) {
	err := fmt.Errorf("%q names no Unix socket", address)
	for _, match := range socketKey.FindAllStringSubmatch(address, -1) {
		var path string
		if path, err = dbus.UnescapeBusAddressValue(match[2]); err != nil {
			continue
		}
		if match[1] == "abstract" {
			path = "@" + path
		}
		var socket *net.UnixConn
		if socket, err = net.DialUnix("unix", nil, &net.UnixAddr{Name: path}); err == nil {
			return socket, nil
		}
	}
	return nil, err
}

// socketKey finds the socket in each address of the form unix:key=value,key=value.
var socketKey = regexp.MustCompile(`(?:^|;)unix:(?:[^;]*,)?(path|abstract)=([^,;]*)`)

// Join returns a connection to the bus at address, on which no peer can plant
// a descriptor. It never launches a bus. ctx bounds only the joining.
func Join(ctx context.Context, address string, options ...dbus.ConnOption) (*dbus.Conn, error) {
	return join(ctx, address, func(socket *net.UnixConn) (*dbus.Conn, error) { return dbus.NewConn(buffer(socket), options...) }, nil)
}

// buffered spares a system call for each field of a message, which godbus reads one by one.
type buffered struct {
	*net.UnixConn
	in *bufio.Reader
}

func buffer(socket *net.UnixConn) buffered { return buffered{socket, bufio.NewReader(socket)} }

func (b buffered) Read(p []byte) (int, error) { return b.in.Read(p) }

// join has open make a connection of the bus's socket, greets the bus, and runs setUp unless it is nil.
func join(ctx context.Context, address string, open func(*net.UnixConn) (*dbus.Conn, error), setUp func(*dbus.Conn) error) (*dbus.Conn, error) {
	socket, err := dial(address)
	if err != nil {
		return nil, err
	}
	conn, err := open(socket)
	if err != nil {
		socket.Close()
		return nil, err
	}
	// The handshake takes no context, but ends when the connection closes.
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("no answer in %v", timeout))
	defer cancel()
	inTime := context.AfterFunc(ctx, func() { conn.Close() })
	if err = conn.Auth(nil); err == nil {
		err = conn.Hello()
	}
	if err == nil && setUp != nil {
		err = setUp(conn)
	}
	if !inTime() {
		err = context.Cause(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}
