package daemon

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os/user"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/scale"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/present/display"
)

// Config is what an operator decides.
type Config struct {
	Socket   string // if not [ipc.ListenPath]
	Bus      BusChoice
	Headless bool
	Renderer renderer.Choice
	Scale    float64 // if not the display's, or 1 when headless
	LogLevel slog.Level

	// Display and Xauthority replace DISPLAY and XAUTHORITY. A display that is named here is waited for.
	Display, Xauthority string
	// Group is admitted besides the daemon's own user, unless it is nil.
	Group *user.Group

	Limits     ipc.Limits
	Totals     engine.Totals
	AtlasBytes int
}

// DefaultConfig returns what holds with no file and no flags.
func DefaultConfig() Config {
	return Config{Bus: AutoBus, Limits: ipc.DefaultLimits(), Totals: engine.DefaultTotals(), AtlasBytes: glyphatlas.DefaultLimit}
}

// Flags returns the settings that the command line has as well as the file.
func (c *Config) Flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.StringVar(&c.Socket, "socket", c.Socket, "listen on this `path` (default $COMPOSITORD_SOCKET, or else compositord.sock in $XDG_RUNTIME_DIR)")
	flags.Var(&c.Bus, "bus", "the D-Bus bus to join; auto tries the others in that order")
	flags.BoolVar(&c.Headless, "headless", c.Headless, "keep windows offscreen, with no display")
	flags.Var(&c.Renderer, "renderer", "the painter; auto takes a hardware GPU if there is one, and else the CPU")
	flags.Var((*scale.Flag)(&c.Scale), "scale", "device pixels per logical pixel (default the display's, or 1 when headless)")
	return flags
}

// settings returns how each key of the file sets c.
func (c *Config) settings() map[string]func(string) error {
	// No limit may be so low that the simplest client fails, or pass what the code below it can take.
	const kib, mib, most = 1 << 10, 1 << 20, 1 << 50
	l, t := &c.Limits, &c.Totals
	settings := map[string]func(string) error{
		"display":    func(name string) error { c.Display = name; return checkDisplay(name) },
		"xauthority": func(path string) error { c.Xauthority = path; return checkAbsolute(path) },
		"group":      c.setGroup,
		"log_level":  c.setLogLevel,

		"limits.message_bytes": size(&l.MessageBytes, 4*kib, math.MaxInt32),
		"limits.nodes":         count(&l.Nodes, 1, 1<<26),
		"limits.depth":         count(&l.Depth, 1, layout.MaxDepth),
		"limits.text_bytes":    size(&l.TextBytes, 1, 64*mib),
		"limits.path_points":   count(&l.PathPoints, 1, 1<<26),
		"limits.image_bytes":   size(&l.ImageBytes, 1, math.MaxUint32),
		"limits.windows":       count(&l.Windows, 1, 1<<16),
		"limits.window_size":   count(&l.WindowSize, 1, display.MaxTextureSize),
		"limits.atlas_bytes":   size(&c.AtlasBytes, mib, math.MaxInt32),

		"limits.memory_bytes":      size(&t.MemoryBytes, mib, most),
		"limits.gpu_bytes":         size(&t.GPUBytes, mib, most),
		"limits.connections":       count(&t.Connections, 1, 1<<20),
		"limits.user_connections":  count(&t.UserConnections, 1, 1<<20),
		"limits.user_windows":      count(&t.UserWindows, 1, 1<<20),
		"limits.user_memory_bytes": size(&t.UserMemoryBytes, mib, most),
		"limits.user_gpu_bytes":    size(&t.UserGPUBytes, mib, most),
		"limits.work_seconds":      count(&t.WorkSeconds, 1, 1<<20),
	}
	c.Flags().VisitAll(func(flag *pflag.Flag) { settings[flag.Name] = flag.Value.Set })
	settings["socket"] = func(path string) error { c.Socket = path; return checkAbsolute(path) }
	return settings
}

// checkDisplay catches a name that would be waited for in vain.
func checkDisplay(name string) error {
	if _, number, _ := strings.Cut(name, ":"); number == "" || strings.Trim(number, "0123456789.") != "" {
		return errors.New(`a display's name looks like ":0"`)
	}
	return nil
}

func checkAbsolute(path string) error {
	if !strings.HasPrefix(path, "/") {
		return errors.New("the path must start with /; neither ~ nor variables are expanded")
	}
	return nil
}

func (c *Config) setGroup(name string) (err error) {
	if c.Group, err = user.LookupGroup(name); err != nil {
		if c.Group, err = user.LookupGroupId(name); err != nil {
			return errors.New("this system has no such group")
		}
	}
	return nil
}

func (c *Config) setLogLevel(name string) error {
	if c.LogLevel.UnmarshalText([]byte(name)) != nil {
		return errors.New("choose from debug, info, warn and error")
	}
	return nil
}

type amount interface{ ~int | ~int64 | ~uint32 }

func count[T amount](limit *T, least, most T) func(string) error {
	return func(text string) error {
		n, err := strconv.ParseInt(text, 0, 64)
		if err != nil || n < int64(least) || n > int64(most) {
			return fmt.Errorf("it must be a whole number from %d to %d", least, most)
		}
		*limit = T(n)
		return nil
	}
}

var units = map[string]float64{"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30}

func size[T amount](limit *T, least, most T) func(string) error {
	return func(text string) error {
		unit := text[strings.LastIndexAny(text, "0123456789")+1:]
		number, err := strconv.ParseFloat(strings.TrimSuffix(text, unit), 64)
		bytes := number * units[strings.ToLower(strings.TrimSpace(unit))]
		if err != nil || bytes < float64(least) || bytes > float64(most) {
			return fmt.Errorf(`it must be from %d to %d bytes, as a number or like "256 MiB"`, least, most)
		}
		*limit = T(bytes)
		return nil
	}
}
