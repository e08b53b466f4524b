package bus

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"net"
	"os"
	"reflect"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/ipc"
)

// Client calls a daemon over a bus. It is safe for concurrent use. A call waits
// for as long as its context allows.
type Client struct {
	conn    *dbus.Conn
	address string
}

// Dial joins a bus. The daemon need not be there yet. ctx bounds only the joining.
func Dial(ctx context.Context, kind Kind) (*Client, error) {
	client, err := DialAddress(ctx, kind.Address())
	if err != nil {
		return nil, fmt.Errorf("%s bus: %w", kind, err)
	}
	return client, nil
}

// DialAddress is [Dial] for any bus.
func DialAddress(ctx context.Context, address string) (*Client, error) {
	conn, err := Join(ctx, address)
	if err != nil {
		return nil, err
	}
	return &Client{conn, address}, nil
}

// Close leaves the bus.
func (c *Client) Close() error { return c.conn.Close() }

// Served reports whether a daemon has [Name]. Unlike other calls, it never makes the bus start one.
func (c *Client) Served(ctx context.Context) (served bool, err error) {
	err = c.conn.BusObject().CallWithContext(ctx, busName+".NameHasOwner", 0, Name).Store(&served)
	return served, err
}

// Stats returns the statistics that the caller's user may see.
func (c *Client) Stats(ctx context.Context) (ipc.Stats, error) {
	return query[ipc.Stats](ctx, c, "GetStats")
}

// Clients returns the clients part of [Client.Stats].
func (c *Client) Clients(ctx context.Context) ([]ipc.ClientStats, error) {
	return query[[]ipc.ClientStats](ctx, c, "ListClients")
}

// Windows returns the windows part of [Client.Stats].
func (c *Client) Windows(ctx context.Context) ([]ipc.WindowStats, error) {
	return query[[]ipc.WindowStats](ctx, c, "ListWindows")
}

// Damage returns the rectangles of a window's last painted frame, in device pixels.
func (c *Client) Damage(ctx context.Context, window ipc.WindowID) ([]image.Rectangle, error) {
	rectangles, err := query[[]rectangle](ctx, c, "GetDamage", window)
	var damage []image.Rectangle
	for _, r := range rectangles {
		damage = append(damage, image.Rect(int(r.X), int(r.Y), int(r.X+r.Width), int(r.Y+r.Height)))
	}
	return damage, err
}

// Expose has a window's retained frame presented again.
func (c *Client) Expose(ctx context.Context, window ipc.WindowID) error {
	_, err := c.call(ctx, "Expose", window)
	return err
}

// Frames explains a window's last painted frames, oldest first.
func (c *Client) Frames(ctx context.Context, window ipc.WindowID) ([]ipc.Frame, error) {
	return query[[]ipc.Frame](ctx, c, "GetFrames", window)
}

// Tree returns a window's nodes as they are laid out.
func (c *Client) Tree(ctx context.Context, window ipc.WindowID) (root ipc.TreeNode, err error) {
	text, err := query[string](ctx, c, "GetTree", window)
	if err == nil {
		err = json.Unmarshal([]byte(text), &root)
	}
	return root, err
}

// Screenshot returns a window's retained frame as a PNG.
func (c *Client) Screenshot(ctx context.Context, window ipc.WindowID) ([]byte, error) {
	file, err := c.callForFile(ctx, DebugInterface+".Screenshot", window)
	if err != nil {
		return nil, fmt.Errorf("Screenshot: %w", err)
	}
	defer file.Close()
	return io.ReadAll(file)
}

// SetOverlay switches an overlay for a window or, if that is 0, for all that the
// caller may see, now and later.
func (c *Client) SetOverlay(ctx context.Context, window ipc.WindowID, overlay ipc.Overlay, on bool) error {
	_, err := c.call(ctx, "SetWindowOverlay", window, overlay.String(), on)
	return err
}

// callForFile calls a method that returns a descriptor. A connection that takes
// descriptors is open to abuse (see [stream]), so it has one for only that long.
func (c *Client) callForFile(ctx context.Context, method string, args ...any) (*os.File, error) {
	conn, err := join(ctx, c.address, func(socket *net.UnixConn) (*dbus.Conn, error) { return dbus.DialUnix(socket) }, nil)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	var fd dbus.UnixFD
	if err := conn.Object(Name, Path).CallWithContext(ctx, method, 0, args...).Store(&fd); err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), method), nil
}

// query calls a method that has one result.
func query[T any](ctx context.Context, c *Client, method string, args ...any) (result T, err error) {
	results, err := c.call(ctx, method, args...)
	if err != nil {
		return result, err
	}
	if len(results) != 1 {
		return result, fmt.Errorf("%s: the reply has %d values, not one", method, len(results))
	}
	err = load(results[0], reflect.ValueOf(&result).Elem())
	return result, err
}

func (c *Client) call(ctx context.Context, method string, args ...any) ([]any, error) {
	call := c.conn.Object(Name, Path).CallWithContext(ctx, DebugInterface+"."+method, 0, args...)
	if call.Err != nil {
		return nil, fmt.Errorf("%s: %w", method, call.Err)
	}
	return call.Body, nil
}
