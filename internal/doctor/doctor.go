package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc/bus"
	"github.com/compositord/compositord/present/gpu"
)

// Finding is the result of one check.
type Finding struct {
	Name   string `json:"name"`
	Found  bool   `json:"found"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"` // of what is not found
}

func found(format string, args ...any) Finding {
	return Finding{Found: true, Detail: fmt.Sprintf(format, args...)}
}

func missing(detail, fix string) Finding { return Finding{Detail: detail, Fix: fix} }

// failed splits an error of the form "cause; remedy", which is how ours end when
// they know the remedy. Any other gets fix.
func failed(err error, fix string) Finding {
	if at := strings.LastIndex(err.Error(), "; "); at >= 0 {
		return missing(err.Error()[:at], err.Error()[at+2:])
	}
	return missing(err.Error(), fix)
}

// patience bounds the wait for a server that takes connections and says nothing.
const patience = 5 * time.Second

// Names lists the checks, in order.
func Names() []string { return []string{"daemon", "display", "bus", "gpu", "library", "fonts"} }

// Examine runs the checks that are named, or all if none is. socket is the daemon's,
// or empty for the usual one.
func Examine(ctx context.Context, socket string, only []string) (findings []Finding) {
	checks := map[string]func() Finding{
		"daemon":  func() Finding { return checkDaemon(ctx, socket) },
		"bus":     func() Finding { return checkBuses(ctx) },
		"display": checkDisplay, "gpu": checkGPU, "library": checkLibrary, "fonts": checkFonts,
	}
	for _, name := range Names() {
		if len(only) == 0 || slices.Contains(only, name) {
			f := checks[name]()
			f.Name = name
			findings = append(findings, f)
		}
	}
	return findings
}

func checkDaemon(ctx context.Context, socket string) Finding {
	const restart = "read its log, and restart it"
	app, err := ctl.Reach(ctx, socket, patience)
	switch {
	case errors.Is(err, ui.ErrNoDaemon):
		return failed(err, "start it")
	case errors.Is(err, fs.ErrPermission):
		return missing(err.Error(), "run as a user whom the socket admits, or start a daemon of your own")
	case err != nil:
		return missing(err.Error(), restart)
	}
	defer app.Close()
	stats, err := app.Stats(ctx)
	if err != nil {
		return missing(err.Error(), restart)
	}
	return found("renderer %s (%s); clients: %d, windows: %d", stats.Renderer, stats.Adapter, len(stats.Clients), len(stats.Windows))
}

const orHeadless = ", or pass --headless to compositord"

func checkDisplay() Finding {
	if name := os.Getenv("DISPLAY"); name != "" {
		return checkX11(name)
	}
	if name := os.Getenv("WAYLAND_DISPLAY"); name != "" {
		return checkWayland(name)
	}
	return missing("DISPLAY is not set", "set it to an X server (Xwayland on a Wayland desktop)"+orHeadless)
}

func checkWayland(name string) Finding {
	if !filepath.IsAbs(name) {
		name = filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), name)
	}
	conn, err := net.DialTimeout("unix", name, patience)
	if err != nil {
		return missing(err.Error(), "check WAYLAND_DISPLAY and XDG_RUNTIME_DIR"+orHeadless)
	}
	defer conn.Close()
	return found("Wayland at %s, and no X11: run compositord-wayland", name)
}

func checkX11(name string) Finding {
	xgb.Logger.SetOutput(io.Discard) // it remarks on having no authority file
	result := make(chan Finding, 1)
	go func() {
		conn, err := xgb.NewConnDisplay(name)
		if err != nil {
			result <- missing(err.Error(), "check DISPLAY and XAUTHORITY"+orHeadless)
			return
		}
		defer conn.Close()
		setup := xproto.Setup(conn)
		if conn.DefaultScreen >= len(setup.Roots) {
			result <- missing(name+" has no such screen", "check DISPLAY"+orHeadless)
			return
		}
		screen := setup.DefaultScreen(conn)
		result <- found("X11 %s, %d×%d at depth %d", name, screen.WidthInPixels, screen.HeightInPixels, screen.RootDepth)
	}()
	select {
	case finding := <-result:
		return finding
	case <-time.After(patience):
		return missing(fmt.Sprintf("%s has not answered in %v", name, patience), "restart the X server"+orHeadless)
	}
}

func checkBuses(ctx context.Context) Finding {
	var reached, failures []string
	for _, kind := range []bus.Kind{bus.Session, bus.System} {
		if served, err := visit(ctx, kind); err != nil {
			failures = append(failures, err.Error())
		} else if served {
			reached = append(reached, fmt.Sprintf("the %s bus, with a daemon on it", kind))
		} else {
			reached = append(reached, fmt.Sprintf("the %s bus, with no daemon on it", kind))
		}
	}
	if len(reached) == 0 {
		return missing(strings.Join(failures, "; "), "install dbus and run under dbus-run-session; only D-Bus clients need it")
	}
	return found("%s", strings.Join(reached, "; "))
}

func visit(ctx context.Context, kind bus.Kind) (served bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	client, err := bus.Dial(ctx, kind)
	if err != nil {
		return false, err
	}
	defer client.Close()
	return client.Served(ctx)
}

// checkGPU looks for what the daemon takes by default, and else for what it can be told to take.
func checkGPU() Finding {
	const install = "install your GPU's Vulkan driver, and give this user access to /dev/dri"
	best, why, err := renderer.Open(renderer.Auto)
	if err != nil {
		return failed(err, install)
	}
	defer best.Close()
	if best.Name() == renderer.GPU.String() {
		if err := renderer.Warm(best); err != nil {
			return failed(err, install)
		}
		return found("%s", best.Adapter())
	}
	if _, err := gpu.Library(); err != nil {
		return missing("no adapter can be used without the library, so the CPU paints", "install the library first")
	}
	software, err := gpu.Open(gpu.Options{})
	if err != nil {
		return failed(err, install)
	}
	defer software.Close()
	return missing(fmt.Sprintf("the CPU paints, because %s; --renderer gpu takes %s", why, software.Adapter()), install)
}

func checkLibrary() Finding {
	path, err := gpu.Library()
	if err != nil {
		return failed(err, "install wgpu-native")
	}
	return found("wgpu-native, from %s", path)
}

func checkFonts() Finding {
	if families := text.NewLibrary(text.Options{SystemFonts: true}).Families(); families > 0 {
		return found("%d families, besides the embedded ones", families)
	}
	return missing("there are only the embedded fonts, which lack most scripts", "install some (on Debian, fonts-inter and fonts-noto)")
}
