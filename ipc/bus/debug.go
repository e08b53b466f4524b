package bus

import (
	"image"

	"github.com/compositord/compositord/ipc"
)

// Inspector answers [DebugInterface], and decides what each caller may see. It
// must be safe for concurrent use.
type Inspector interface {
	Stats(Caller) ipc.Stats
	// Damage returns the rectangles of a window's last painted frame, in device pixels.
	Damage(Caller, ipc.WindowID) ([]image.Rectangle, error)
	// Expose presents a window's retained frame again, and returns when it has.
	Expose(Caller, ipc.WindowID) error
}

// rectangle is (iiii).
type rectangle struct{ X, Y, Width, Height int32 }

func debugMethods(daemon Inspector) []method {
	return []method{
		{"GetStats", []string{"stats"}, func(caller Caller) (dictionary, error) {
			return encodeStruct(daemon.Stats(caller)), nil
		}},
		{"ListClients", []string{"clients"}, func(caller Caller) ([]dictionary, error) {
			return encodeSlice(daemon.Stats(caller).Clients), nil
		}},
		{"ListWindows", []string{"windows"}, func(caller Caller) ([]dictionary, error) {
			return encodeSlice(daemon.Stats(caller).Windows), nil
		}},
		{"GetDamage", []string{"window", "rectangles"}, func(caller Caller, window uint32) ([]rectangle, error) {
			damage, err := daemon.Damage(caller, ipc.WindowID(window))
			rectangles := make([]rectangle, len(damage))
			for i, r := range damage {
				rectangles[i] = rectangle{int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())}
			}
			return rectangles, err
		}},
		{"Expose", []string{"window"}, func(caller Caller, window uint32) error {
			return daemon.Expose(caller, ipc.WindowID(window))
		}},
	}
}
