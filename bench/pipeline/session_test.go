package pipeline

import (
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
)

// session is an app on a daemon of its own.
type session struct {
	*ui.App
	t     *testing.T
	ended chan error
}

func startSession(t *testing.T) session {
	daemon := testenv.StartDaemon(t, testenv.DaemonOptions{Flags: []string{"--renderer", *renderer}})
	app, err := ui.Connect(t.Context(), ui.Options{Socket: daemon.Socket, KeepRunning: true})
	testenv.Must(t, err)
	t.Cleanup(app.Close)
	s := session{app, t, make(chan error, 1)}
	go func() { s.ended <- app.Run(t.Context()) }()
	return s
}

// time runs change on the UI goroutine, once the app is at rest, and returns how
// long it was until the window had presented it.
func (s session) time(window *ui.Surface, change func()) time.Duration {
	time.Sleep(pause)
	took := make(chan time.Duration, 1)
	s.Update(func() {
		start := time.Now()
		change()
		window.WhenPresented(func(err error) {
			if err == nil { // an error ends Run
				took <- time.Since(start)
			}
		})
	})
	select {
	case d := <-took:
		return d
	case err := <-s.ended:
		s.t.Fatal(err)
		return 0
	}
}
