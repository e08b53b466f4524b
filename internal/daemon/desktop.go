package daemon

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/compositord/compositord/internal/atspi"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/ibus"
	"github.com/compositord/compositord/internal/portal"
	"github.com/compositord/compositord/internal/session"
	"github.com/compositord/compositord/ipc/bus"
)

// settingsPatience is how long the start waits for the desktop's settings, so
// that a first frame is not light on a dark desktop. A running portal takes far less.
const settingsPatience = 100 * time.Millisecond

// joinDesktop gives e the session's settings, input method and assistive
// technology, until leave is called. With no session bus it does nothing.
func joinDesktop(ctx context.Context, e *engine.Engine, log *slog.Logger) (leave func()) {
	ctx, stop := context.WithCancel(ctx)
	settling, settled := context.WithTimeout(ctx, settingsPatience)
	defer settled()
	var following sync.WaitGroup
	following.Go(func() {
		defer settled()
		join := func(ctx context.Context) (*session.Bus, error) { return session.Join(ctx, bus.Session.Address()) }
		b, err := join(ctx)
		if err != nil {
			log.Info("there is no desktop session, and so no accessibility, input method or dark mode", "why", err)
		}
		for ; b != nil; b = rejoin(ctx, join) {
			followDesktop(b, e, settled, log)
		}
	})
	<-settling.Done()
	return func() {
		stop()
		following.Wait()
	}
}

// followDesktop returns once the connection is closed.
func followDesktop(b *session.Bus, e *engine.Engine, settled func(), log *slog.Logger) {
	apply := func(settings engine.Settings) {
		if settings != e.Settings() {
			e.SetSettings(settings)
			log.Info("following the desktop", "dark", settings.Dark, "reduced_motion", settings.ReducedMotion)
		}
	}
	var all sync.WaitGroup
	for service, follow := range map[string]func() error{
		"settings":      func() error { return portal.Follow(b, apply, settled, log) },
		"input method":  func() error { return ibus.Follow(b, e.SetInputMethod, log) },
		"accessibility": func() error { return atspi.Follow(b, e.SetObserver, log) },
	} {
		all.Go(func() {
			if err := follow(); err != nil && b.Context().Err() == nil {
				log.Warn("cannot follow the desktop", "service", service, "why", err)
			}
		})
	}
	<-b.Done()
	all.Wait()
}
