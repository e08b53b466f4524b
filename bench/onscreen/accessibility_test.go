//go:build desktop

package onscreen

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/testenv"
)

// lineCounter counts the events that a reader prints.
type lineCounter struct{ atomic.Int64 }

func (c *lineCounter) Write(p []byte) (int, error) {
	c.Add(int64(strings.Count(string(p), "\n")))
	return len(p), nil
}

// TestAccessibility times tick-all with accessibility off, on, and on with a reader that follows every object.
func TestAccessibility(t *testing.T) {
	if *period == 0 {
		t.Skip("this is a benchmark; run make bench-accessibility")
	}
	printHeader("tick-all, CPU ms a frame", []string{"Frames a second", "App", "Daemon", "X server", "All", "Events a second"})
	for _, painter := range []string{"cpu", "gpu"} {
		for _, mode := range []string{"off", "on", "all read"} {
			t.Run(painter+"/"+mode, func(t *testing.T) {
				session, p := testenv.StartSession(t, nil, testenv.Accessibility...), findProgram(painter)
				session.SetAccessibility(mode != "off")
				p.daemon.Bus = session.Bus
				s := newStage(t, p)
				s.launch(tickAll)
				var events lineCounter
				if mode != "off" {
					s.daemon.AwaitLog("accessibility is on", 1)
				}
				if mode == "all read" {
					cmd := session.Python(filepath.Join(testenv.Root(t), "internal/e2e/testdata/reader.py"), "listen")
					cmd.Stdout = &events
					reader := testenv.Start(t, cmd)
					testenv.Eventually(t, func() error {
						if !strings.Contains(reader.Stderr(), "listening") || events.Load() == 0 {
							return errors.New("the reader hears nothing")
						}
						return nil
					})
				}
				began, before := time.Now(), events.Load()
				c := s.measure(*period, &s.observer.frames)
				rate := float64(events.Load()-before) / time.Since(began).Seconds()
				cells := cellsOf([]float64{c.client, c.daemon, c.server, c.total()}, func(ms float64) string { return fmt.Sprintf("%.3f", ms) })
				printRow(p.title+", "+mode, append(append([]string{fmt.Sprintf("%.1f", c.fps)}, cells...), fmt.Sprintf("%.0f", rate)))
			})
		}
	}
}
