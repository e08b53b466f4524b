package daemon

import (
	"context"
	"log/slog"
	"os"
	"time"

	systemd "github.com/coreos/go-systemd/v22/daemon"
)

// Supervised reports whether systemd runs the daemon, and will start it again.
func Supervised() bool { return os.Getenv("NOTIFY_SOCKET") != "" }

// notify tells systemd of the daemon's state. Without systemd it does nothing.
func notify(log *slog.Logger, state string) {
	if _, err := systemd.SdNotify(false, state); err != nil {
		log.Warn("cannot notify systemd", "why", err)
	}
}

// watchdog tells systemd that the daemon lives, for as long as it does.
type watchdog struct {
	log *slog.Logger
	// probes carries the function that returns only if nothing is stuck.
	probes chan func()
}

// startWatchdog reports at half of the unit's WatchdogSec, until ctx ends. Where
// that is not set, it has no timer.
func startWatchdog(ctx context.Context, log *slog.Logger) watchdog {
	w := watchdog{log, make(chan func())}
	var ticks <-chan time.Time
	if timeout, err := systemd.SdWatchdogEnabled(false); err != nil {
		log.Warn("cannot read the watchdog's settings", "why", err)
	} else if timeout > 0 {
		ticks = time.Tick(timeout / 2)
	}
	go w.run(ctx, ticks)
	return w
}

func (w watchdog) run(ctx context.Context, ticks <-chan time.Time) {
	for probe := func() {}; ; {
		select {
		case probe = <-w.probes:
		case <-ticks:
			probe()
			notify(w.log, systemd.SdNotifyWatchdog)
		case <-ctx.Done():
			return
		}
	}
}

// watch has probe called before each report. The last probe is never called once watch has returned.
func (w watchdog) watch(probe func()) { w.probes <- probe }
