package onscreen

import (
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/pixeldiff"
	"github.com/compositord/compositord/internal/testenv"
)

const (
	warmUp   = 1500 * time.Millisecond // for caches to fill
	settling = 500 * time.Millisecond  // for a new app to finish starting
	starts   = 9
	mostApps = 10
)

// stage is a display on which one program runs.
type stage struct {
	t        *testing.T
	program  program
	display  *testenv.Display
	observer *observer
	daemon   *testenv.Daemon // nil for a peer
	apps     []*testenv.Process
}

func newStage(t *testing.T, p program) *stage {
	s := &stage{t: t, program: p, display: testenv.StartDisplay(t, "-nocursor")}
	s.observer = observe(t, s.display)
	if p.peer == "" {
		p.daemon.Display, p.daemon.Flags = s.display, append([]string{"--renderer", p.renderer}, p.daemon.Flags...)
		s.daemon = testenv.StartDaemon(t, p.daemon)
	}
	return s
}

func (s *stage) command(workload string) *exec.Cmd {
	if s.daemon != nil {
		return s.daemon.Client("bench/watchlist", workload)
	}
	cmd := s.display.Command(filepath.Join(testenv.Root(s.t), "out", "peers", s.program.peer), workload)
	cmd.Env = append(cmd.Env, s.program.env...)
	return cmd
}

// launch starts the program, waits until the screen shows the workload, and returns a screenshot.
func (s *stage) launch(workload string) *image.RGBA {
	app := testenv.Start(s.t, s.command(workload))
	s.apps = append(s.apps, app)
	var before *image.RGBA
	testenv.Eventually(s.t, func() error {
		if app.Exited() {
			s.t.Fatal("the program has exited")
		}
		now, err := s.display.Screen().Pixels()
		testenv.Must(s.t, err)
		if err := checkPicture(now, workload); err != nil {
			return err
		}
		earlier := before
		if before = now; earlier == nil {
			return errors.New("there is only one screenshot")
		}
		return checkMotion(earlier, now, workload)
	})
	// A toolkit that cannot have GL does without it, and says little.
	if s.daemon == nil && !strings.Contains(app.Stderr(), "renderer="+s.program.renderer) {
		s.t.Fatalf("the program does not draw with the %s", s.program.renderer)
	}
	return before.SubImage(window).(*image.RGBA)
}

func (s *stage) keep(screenshot *image.RGBA, workload string) {
	testenv.Must(s.t, pixeldiff.WritePNG(filepath.Join(testenv.Root(s.t), "out", "onscreen", workload+"-"+s.program.name+".png"), screenshot))
}

// cost is CPU time in ms for a frame, or for a second in which there is none.
type cost struct{ fps, client, daemon, server float64 }

func (c cost) total() float64 { return c.client + c.daemon + c.server }

// measure returns the cost of the app that has been launched, whose frames shown counts.
func (s *stage) measure(period time.Duration, shown *atomic.Int64) cost {
	ms := func(p *testenv.Process) float64 { return p.CPUTime().Seconds() * 1000 }
	read := func() (time.Time, int64, cost) {
		used := cost{client: ms(s.apps[0]), server: ms(s.display.Process)}
		if s.daemon != nil {
			used.daemon = ms(s.daemon.Process)
		}
		return time.Now(), shown.Load(), used
	}
	time.Sleep(warmUp)
	began, firstFrame, before := read()
	time.Sleep(period)
	ended, lastFrame, after := read()
	seconds, frames := ended.Sub(began).Seconds(), float64(lastFrame-firstFrame)
	per := frames
	if frames == 0 {
		per = seconds
	}
	return cost{frames / seconds, (after.client - before.client) / per, (after.daemon - before.daemon) / per, (after.server - before.server) / per}
}

// addApp starts an idle app over any others, and returns the time to its first frame.
func (s *stage) addApp() time.Duration {
	s.display.Screen().Cover(image.Rect(0, 0, 2*swatchX, window.Dy()))
	if s.observer.showsFirstFrame() {
		s.t.Fatal("an earlier app is still in sight")
	}
	cmd, began := s.command(idle), time.Now()
	s.apps = append(s.apps, testenv.Start(s.t, cmd))
	s.observer.awaitFirstFrame()
	return time.Since(began)
}

// measureStart returns the median time, in ms, from starting the program to its first frame.
func (s *stage) measureStart() float64 {
	s.launch(idle) // which also brings its files into memory
	times := make([]float64, starts)
	for i := range times {
		s.apps[i].Stop()
		time.Sleep(settling / 2)
		times[i] = s.addApp().Seconds() * 1000
	}
	slices.Sort(times)
	return times[starts/2]
}

// measureMemory returns the proportional set size, in MiB, of one app, two and so on, with any daemon.
func (s *stage) measureMemory() (sizes []float64) {
	for range mostApps {
		s.addApp()
		time.Sleep(settling)
		size := 0.0
		if s.daemon != nil {
			size = s.pss(s.daemon.Process)
		}
		for _, app := range s.apps {
			size += s.pss(app)
		}
		sizes = append(sizes, size)
	}
	return sizes
}

func (s *stage) pss(p *testenv.Process) float64 {
	summary, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.PID()))
	testenv.Must(s.t, err)
	_, rest, _ := strings.Cut(string(summary), "\nPss:")
	var kiB float64
	_, err = fmt.Sscan(rest, &kiB)
	testenv.Must(s.t, err)
	return kiB / 1024
}
