package daemon

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/scripts"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/bus"
)

// BusChoice says which bus the daemon joins. A pointer to one is a pflag.Value.
type BusChoice string

// AutoBus tries the session bus, then the system bus, and then does without.
const AutoBus BusChoice = "auto"

// busesToTry lists the candidates of each choice, in order.
var busesToTry = map[BusChoice][]bus.Kind{
	AutoBus:   {bus.Session, bus.System},
	"session": {bus.Session},
	"system":  {bus.System},
	"none":    nil,
}

// allowsSession reports whether the daemon may dial the session bus, for the desktop's services too.
func (c BusChoice) allowsSession() bool { return slices.Contains(busesToTry[c], bus.Session) }

func (c BusChoice) String() string { return string(c) }

// Type names the values in a flag's help.
func (BusChoice) Type() string { return "auto|session|system|none" }

// Set takes the choice called name.
func (c *BusChoice) Set(name string) error {
	if _, ok := busesToTry[BusChoice(name)]; !ok {
		return errors.New("choose from " + c.Type())
	}
	*c = BusChoice(name)
	return nil
}

// joinBus answers on the first bus that will have it, until leave is called.
func joinBus(ctx context.Context, choice BusChoice, served inspector, log *slog.Logger) (joined string, leave func(), err error) {
	host := scripts.NewHost(served.engine, log)
	for _, kind := range busesToTry[choice] {
		serve := func(ctx context.Context) (*bus.Server, error) { return bus.Serve(ctx, kind, served, host, log) }
		server, err := serve(ctx)
		if err != nil && choice != AutoBus {
			return "", nil, fmt.Errorf("%w; choose another --bus, or pass --bus none", err)
		} else if err != nil {
			log.Info("passing over a bus", "why", err)
			continue
		}
		ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
		var staying sync.WaitGroup
		staying.Go(func() { stayOnBus(ctx, server, serve, log.With("bus", kind)) })
		return string(kind), func() {
			stop()
			staying.Wait()
		}, nil
	}
	return "none", func() {}, nil
}

// stayOnBus replaces server whenever its bus goes, and closes it when ctx ends.
func stayOnBus(ctx context.Context, server *bus.Server, serve func(context.Context) (*bus.Server, error), log *slog.Logger) {
	for {
		select {
		case <-server.Done():
		case <-ctx.Done():
		}
		if server.Close(); ctx.Err() != nil {
			return
		}
		log.Warn("the bus has gone; the socket is still served")
		if server = rejoin(ctx, serve); server == nil {
			return
		}
		log.Info("the bus is back")
	}
}

// rejoin calls serve until it succeeds, or returns nil once ctx ends. It pauses for
// a quarter of the time so far, so a restart is soon noticed and a long absence is cheap.
func rejoin[Conn any](ctx context.Context, serve func(context.Context) (*Conn, error)) *Conn {
	const shortest, longest = 50 * time.Millisecond, 30 * time.Second
	for gone := time.Now(); ; {
		select {
		case <-time.After(min(max(time.Since(gone)/4, shortest), longest)):
		case <-ctx.Done():
			return nil
		}
		if server, err := serve(ctx); err == nil {
			return server
		}
	}
}

// inspector lets the bus look into the engine, which knows of no bus.
type inspector struct {
	engine *engine.Engine
	admission
}

func (i inspector) Stats(caller bus.Caller) ipc.Stats {
	i.engine.GatherReports(engine.Peer(caller))
	return i.engine.Stats(engine.Peer(caller))
}

func (i inspector) Damage(caller bus.Caller, id ipc.WindowID) ([]image.Rectangle, error) {
	return i.engine.Damage(engine.Peer(caller), id)
}

func (i inspector) Expose(caller bus.Caller, id ipc.WindowID) error {
	return i.engine.Expose(engine.Peer(caller), id)
}

func (i inspector) Frames(caller bus.Caller, id ipc.WindowID) ([]ipc.Frame, error) {
	return i.engine.Frames(engine.Peer(caller), id)
}

func (i inspector) Query(caller bus.Caller, query ipc.Query) ([]byte, error) {
	return i.engine.Query(engine.Peer(caller), query)
}
