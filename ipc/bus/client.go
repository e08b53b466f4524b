package bus

import (
	"context"
	"fmt"
	"image"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/ipc"
)

// Client calls a daemon over a bus. It is safe for concurrent use. A call waits
// for as long as its context allows.
type Client struct{ conn *dbus.Conn }

// Dial joins a bus. The daemon need not be there yet. ctx bounds only the joining.
func Dial(ctx context.Context, kind Kind) (*Client, error) {
	conn, err := connect(ctx, kind, func(*dbus.Conn) error { return nil })
	if err != nil {
		return nil, err
	}
	return &Client{conn}, nil
}

// Close leaves the bus.
func (c *Client) Close() error { return c.conn.Close() }

// Stats returns the statistics that the caller's user may see.
func (c *Client) Stats(ctx context.Context) (ipc.Stats, error) {
	return query[dictionary, ipc.Stats](ctx, c, "GetStats")
}

// Clients returns the clients part of [Client.Stats].
func (c *Client) Clients(ctx context.Context) ([]ipc.ClientStats, error) {
	return query[[]dictionary, []ipc.ClientStats](ctx, c, "ListClients")
}

// Windows returns the windows part of [Client.Stats].
func (c *Client) Windows(ctx context.Context) ([]ipc.WindowStats, error) {
	return query[[]dictionary, []ipc.WindowStats](ctx, c, "ListWindows")
}

// Damage returns the rectangles of a window's last painted frame, in device pixels.
func (c *Client) Damage(ctx context.Context, window ipc.WindowID) ([]image.Rectangle, error) {
	var rectangles []rectangle
	err := c.call(ctx, "GetDamage", []any{window}, &rectangles)
	var damage []image.Rectangle
	for _, r := range rectangles {
		damage = append(damage, image.Rect(int(r.X), int(r.Y), int(r.X+r.Width), int(r.Y+r.Height)))
	}
	return damage, err
}

// Expose has a window's retained frame presented again.
func (c *Client) Expose(ctx context.Context, window ipc.WindowID) error {
	return c.call(ctx, "Expose", []any{window})
}

// query calls a method whose Reply is a dictionary, or a list of them.
func query[Reply, T any](ctx context.Context, c *Client, method string) (result T, err error) {
	var reply Reply
	if err = c.call(ctx, method, nil, &reply); err == nil {
		err = decode(reply, &result)
	}
	return result, err
}

func (c *Client) call(ctx context.Context, method string, args []any, results ...any) error {
	call := c.conn.Object(Name, Path).CallWithContext(ctx, DebugInterface+"."+method, 0, args...)
	if err := call.Store(results...); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}
