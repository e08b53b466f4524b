package portal

import (
	"context"
	"log/slog"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/session"
	"github.com/compositord/compositord/scene"
)

const (
	name     = "org.freedesktop.portal.Desktop"
	path     = "/org/freedesktop/portal/desktop"
	settings = "org.freedesktop.portal.Settings"

	appearance = "org.freedesktop.appearance"
	// gnome tells of animations in portals that are older than the key reduced-motion.
	gnome = "org.gnome.desktop.interface"
)

// Follow calls apply with the settings whenever they may have changed, until the
// connection is closed. The bus starts the portal if it can. When the portal
// goes, the last settings stand. settled is called, perhaps repeatedly, once the
// first have been applied or there prove to be none.
func Follow(b *session.Bus, apply func(scene.Settings), settled func(), log *slog.Logger) error {
	go func() {
		if b.Object(name, path).Call("org.freedesktop.DBus.Peer.Ping", 0).Err != nil {
			settled()
		}
	}()
	return b.WhileOwned(name, func(ctx context.Context, owner string) {
		defer settled()
		changed := session.NewBell()
		changed.Ring()
		err := b.Listen(ctx, owner, settings, func(string, *dbus.Signal) { changed.Ring() })
		for err == nil && changed.Wait(ctx) {
			var all values
			if err = b.Object(owner, path).CallWithContext(ctx, settings+".ReadAll", 0, []string{appearance, gnome}).Store(&all); err == nil {
				apply(all.settings())
				settled()
			}
		}
		if ctx.Err() == nil {
			log.Info("the settings portal gives no settings", "why", err)
		}
	})
}

// values holds settings by namespace and key.
type values map[string]map[string]dbus.Variant

func (v values) settings() scene.Settings {
	const preferDark, reduce = uint32(1), uint32(1)
	s := scene.Settings{Dark: v[appearance]["color-scheme"].Value() == preferDark}
	if motion, ok := v[appearance]["reduced-motion"]; ok {
		s.ReducedMotion = motion.Value() == reduce
	} else if animate, ok := v[gnome]["enable-animations"].Value().(bool); ok {
		s.ReducedMotion = !animate
	}
	return s
}
