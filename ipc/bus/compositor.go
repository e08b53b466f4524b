package bus

import (
	"os"

	"github.com/godbus/dbus/v5/introspect"

	"github.com/compositord/compositord/ipc"
)

// Compositor answers [CompositorInterface]. It must be safe for concurrent use.
type Compositor interface {
	// Attend follows a connection's first call. The script may call signal, on any
	// goroutine, to send an event to that connection alone.
	Attend(caller Caller, signal func(window ipc.WindowID, event string)) Script
}

// Script is the daemon's side of one connection to the bus. Its methods are called one at a time,
// in the order in which the calls were sent.
type Script interface {
	// Connect returns a socket that speaks the daemon's protocol.
	Connect() (*os.File, error)
	Show(scene string) (ipc.WindowID, error)
	Update(window ipc.WindowID, updates string) error
	Close(window ipc.WindowID) error
	// Leave comes last, once the caller has left the bus or the server has.
	Leave()
}

// compositorMethods take a [Script] in the place of a [Caller].
var compositorMethods = []method{
	{"Connect", []string{"socket"}, Script.Connect},
	{"Show", []string{"scene", "window"}, Script.Show},
	{"Update", []string{"window", "updates"}, Script.Update},
	{"Close", []string{"window"}, Script.Close},
}

var eventSignal = introspect.Signal{Name: "Event", Args: []introspect.Arg{{Name: "window", Type: "u"}, {Name: "event", Type: "s"}}}
