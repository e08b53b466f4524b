package daemon

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log/slog"

	"github.com/compositord/compositord/internal/engine"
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

// joinBus serves e on the first bus that will have it, until leave is called.
func joinBus(ctx context.Context, choice BusChoice, e *engine.Engine, log *slog.Logger) (joined string, leave func(), err error) {
	for _, kind := range busesToTry[choice] {
		server, err := bus.Serve(ctx, kind, inspector{e}, log)
		if err != nil && choice != AutoBus {
			return "", nil, fmt.Errorf("%w; choose another --bus, or pass --bus none", err)
		} else if err != nil {
			log.Info("passing over a bus", "why", err)
			continue
		}
		left := make(chan struct{})
		go func() {
			<-server.Done()
			select {
			case <-left:
			default:
				log.Warn("the bus has gone; the socket is still served", "bus", kind)
			}
		}()
		return string(kind), func() {
			close(left)
			server.Close()
		}, nil
	}
	return "none", func() {}, nil
}

// inspector lets the bus look into the engine, which knows of no bus.
type inspector struct{ engine *engine.Engine }

func (i inspector) Stats(caller bus.Caller) ipc.Stats {
	return i.engine.Stats(engine.Peer(caller))
}

func (i inspector) Damage(caller bus.Caller, id ipc.WindowID) ([]image.Rectangle, error) {
	return i.engine.Damage(engine.Peer(caller), id)
}

func (i inspector) Expose(caller bus.Caller, id ipc.WindowID) error {
	return i.engine.Expose(engine.Peer(caller), id)
}
