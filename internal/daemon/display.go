package daemon

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/compositord/compositord/internal/alarm"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/window"
)

// serveOnDisplay serves on the configured display, once that is there.
func (d *daemon) serveOnDisplay(ctx context.Context) error {
	// The X libraries and the graphics drivers take these from nowhere else.
	if err := errors.Join(setenv("DISPLAY", d.config.Display), setenv("XAUTHORITY", d.config.Xauthority)); err != nil {
		return err
	}
	const firstPause, longestPause = 25 * time.Millisecond, time.Second
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		opened := false
		err := window.Run(window.Options{Scale: d.config.Scale}, func(desktop present.Desktop) error {
			opened = true
			return d.serve(ctx, desktop)
		})
		if opened || d.config.Display == "" {
			return err
		}
		if pause == firstPause {
			// The unit counts as started, or a display that is ordered after it would never come.
			d.log.Info("waiting for the display", "display", d.config.Display, "why", err)
			notify(d.log, "READY=1\nSTATUS=Waiting for display "+d.config.Display)
		}
		if !alarm.Sleep(ctx, pause) {
			return nil
		}
	}
}

func setenv(name, value string) error {
	if value == "" {
		return nil
	}
	return os.Setenv(name, value)
}

// openPainter opens the configured painter. On Wayland, auto takes WebGPU on any adapter.
func (d *daemon) openPainter(desktop present.Desktop) (painter present.Painter, why string, err error) {
	if desktop != nil && window.Wayland && d.config.Renderer == renderer.Auto {
		if painter, why, err = d.painters.Open(renderer.GPU); err == nil {
			if painter.Name() == renderer.GPU.String() {
				why = "the display is Wayland"
			}
			return painter, why, nil
		}
	}
	return d.painters.Open(d.config.Renderer)
}
