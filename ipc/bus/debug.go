package bus

import (
	"errors"
	"image"
	"os"

	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/ipc"
)

// Inspector answers [DebugInterface], and decides what each caller may see. It
// must be safe for concurrent use.
type Inspector interface {
	// Admit comes before every call, and refuses it unless the caller's user or groups are served.
	Admit(user uint32, groups []uint32) error
	Stats(Caller) ipc.Stats
	// Damage returns the rectangles of a window's last painted frame, in device pixels.
	Damage(Caller, ipc.WindowID) ([]image.Rectangle, error)
	// Expose presents a window's retained frame again, and returns when it has.
	Expose(Caller, ipc.WindowID) error
	Frames(Caller, ipc.WindowID) ([]ipc.Frame, error)
	// Query returns the body of the answer that a query has on the socket.
	Query(Caller, ipc.Query) ([]byte, error)
}

// rectangle is (iiii).
type rectangle struct{ X, Y, Width, Height int32 }

func debugMethods(daemon Inspector) []method {
	setOverlay := func(caller Caller, window ipc.WindowID, name string, on bool) error {
		overlay, err := ipc.ParseOverlay(name)
		if err == nil {
			_, err = daemon.Query(caller, ipc.Query{Topic: overlay.Topic(on), Window: window})
		}
		return err
	}
	return []method{
		{"GetStats", []string{"stats"}, func(caller Caller) (ipc.Stats, error) { return daemon.Stats(caller), nil }},
		{"ListClients", []string{"clients"}, func(caller Caller) ([]ipc.ClientStats, error) { return daemon.Stats(caller).Clients, nil }},
		{"ListWindows", []string{"windows"}, func(caller Caller) ([]ipc.WindowStats, error) { return daemon.Stats(caller).Windows, nil }},
		{"GetDamage", []string{"window", "rectangles"}, func(caller Caller, window ipc.WindowID) ([]rectangle, error) {
			damage, err := daemon.Damage(caller, window)
			rectangles := make([]rectangle, len(damage))
			for i, r := range damage {
				rectangles[i] = rectangle{int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())}
			}
			return rectangles, err
		}},
		{"Expose", []string{"window"}, daemon.Expose},
		{"GetFrames", []string{"window", "frames"}, daemon.Frames},
		{"GetTree", []string{"window", "tree"}, func(caller Caller, window ipc.WindowID) (string, error) {
			tree, err := daemon.Query(caller, ipc.Query{Topic: ipc.TopicTree, Window: window})
			return string(tree), err
		}},
		{"Screenshot", []string{"window", "png"}, func(caller Caller, window ipc.WindowID) (*os.File, error) {
			png, err := daemon.Query(caller, ipc.Query{Topic: ipc.TopicScreenshot, Window: window})
			if err != nil {
				return nil, err
			}
			return memoryFile("screenshot.png", png)
		}},
		{"SetOverlay", []string{"overlay", "on"}, func(caller Caller, name string, on bool) error {
			return setOverlay(caller, 0, name, on)
		}},
		{"SetWindowOverlay", []string{"window", "overlay", "on"}, setOverlay},
	}
}

// memoryFile returns a file that holds contents. Unlike a pipe, it needs no
// writer to wait for a caller who may never read.
func memoryFile(name string, contents []byte) (*os.File, error) {
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	file := os.NewFile(uintptr(fd), name)
	if _, err = file.WriteAt(contents, 0); err == nil {
		_, err = unix.FcntlInt(file.Fd(), unix.F_ADD_SEALS, unix.F_SEAL_GROW|unix.F_SEAL_SHRINK|unix.F_SEAL_WRITE)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
