package clientlib

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/compositord/compositord/internal/alarm"
	"github.com/compositord/compositord/ipc"
)

// Run shows root in one window, until that is closed, ctx ends or an error occurs.
// With no daemon, the error wraps [ErrNoDaemon].
func Run(ctx context.Context, window Window, root Child) error {
	app, err := Connect(ctx, Options{})
	if err != nil {
		return err
	}
	app.Open(window, root)
	return app.Run(ctx)
}

// App is a connection to the daemon, with any number of windows. Its methods are
// safe on any goroutine.
type App struct {
	options Options
	dial    dialer               // nil if the app cannot connect again
	link    atomic.Pointer[link] // the newest

	meter meter

	// wake and alarm rouse the UI goroutine; done is closed, after err is set, when the app ends.
	wake  chan struct{}
	alarm *alarm.Alarm
	done  chan struct{}
	err   error

	// These are the UI goroutine's. turns counts the app's chances to change a bound value.
	tickers tickers
	turns   uint64
	// commanded is the last surface to have had a command since the last ping. See [ipc.EventKind.IsCommand].
	commanded *Surface

	// mu guards the rest, and the schedule of every surface.
	mu          sync.Mutex
	alarmAt     time.Time // zero while the alarm is not set
	tasks       []task
	scheduled   []*Surface // those with something to do
	surfaces    map[ipc.SurfaceID]*Surface
	lastSurface ipc.SurfaceID
	queries     map[uint32]chan ipc.Answer
	lastQuery   uint32
}

// task is work for the UI goroutine.
type task struct {
	run     func()
	notify  *Base // afterwards, if set
	relayed bool  // from the daemon
}

func newApp(options Options) *App {
	a := &App{
		options:  options,
		dial:     options.dial,
		meter:    meter{epoch: time.Now()},
		wake:     make(chan struct{}, 1),
		done:     make(chan struct{}),
		surfaces: map[ipc.SurfaceID]*Surface{},
		queries:  map[uint32]chan ipc.Answer{},
	}
	clock := alarm.QuietKernel
	if options.Conn != nil || options.dial != nil {
		clock = alarm.Runtime // a connection in memory may come with a fake clock
	}
	a.alarm = alarm.New(clock, a.wakeNow)
	return a
}

// Run makes its caller the UI goroutine, and must be called once. It returns nil
// when the last window or the app is closed, and otherwise the cause of ctx's
// end or the error that ended the app. The app is closed by then.
func (a *App) Run(ctx context.Context) error {
	defer a.closeSurfaces()
	defer a.Close()
	defer context.AfterFunc(ctx, func() { a.end(context.Cause(ctx)) })()
	a.checkIfAsked()
	var tasks []task
	var surfaces []*Surface
	for a.wait() {
		// The second round takes in what the first asked for, so that a handler that
		// changes both a view and its window makes one commit.
		for range 2 {
			tasks = exchange(&a.mu, &a.tasks, tasks)
			for _, t := range tasks {
				if !t.relayed {
					a.turns++
				}
				if t.run(); t.notify != nil {
					t.notify.Notify()
				}
			}
		}
		a.runTickers()
		surfaces = exchange(&a.mu, &a.scheduled, surfaces)
		for _, s := range surfaces {
			s.advance()
		}
		tasks, surfaces = emptied(tasks), emptied(surfaces)
	}
	if errors.Is(a.err, ErrClosed) {
		return nil
	}
	return a.err
}

// exchange takes the list that other goroutines add to, and leaves them a spent one.
func exchange[T any](mu *sync.Mutex, shared *[]T, spent []T) []T {
	spent = emptied(spent)
	mu.Lock()
	defer mu.Unlock()
	taken := *shared
	*shared = spent
	return taken
}

// wait sleeps until there may be work, and reports whether the app goes on.
func (a *App) wait() bool {
	select {
	case <-a.wake:
	case <-a.done:
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.alarmAt.IsZero() && time.Until(a.alarmAt) <= 0 {
		a.alarmAt = time.Time{}
	}
	return !a.ended()
}

func (a *App) ended() bool {
	select {
	case <-a.done:
		return true
	default:
		return false
	}
}

func (a *App) wakeNow() {
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

// wakeAt rouses the UI goroutine no later than at. The caller holds mu.
func (a *App) wakeAt(at time.Time) {
	if time.Until(at) <= 0 {
		a.wakeNow()
	} else if a.alarmAt.IsZero() || at.Before(a.alarmAt) {
		a.alarmAt = at
		a.alarm.Set(at)
	}
}

// Update runs change on the UI goroutine, and does not wait for it. The views of
// a window that change notifies appear in one frame. After the app has ended it
// does nothing.
func (a *App) Update(change func()) { a.post(task{run: change}) }

func (a *App) post(t task) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.ended() {
		a.tasks = append(a.tasks, t)
		a.wakeNow()
	}
}

// postTo runs act on the UI goroutine, unless the surface is closed by then.
func (a *App) postTo(id ipc.SurfaceID, act func(*Surface)) {
	a.Update(func() {
		if s := a.surface(id); s != nil {
			act(s)
		}
	})
}

func (a *App) surface(id ipc.SurfaceID) *Surface {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.surfaces[id]
}

// Close ends the connection, which closes every window.
func (a *App) Close() { a.end(ErrClosed) }

// end ends the app. The first reason counts.
func (a *App) end(reason error) {
	a.mu.Lock()
	first := !a.ended()
	if first {
		a.err, a.tasks = reason, nil
		close(a.done)
	}
	a.mu.Unlock()
	if first {
		a.alarm.Close()
		a.link.Load().conn.Close()
	}
}

func (a *App) closeSurfaces() {
	a.mu.Lock()
	surfaces := a.surfaces
	a.surfaces = map[ipc.SurfaceID]*Surface{}
	a.mu.Unlock()
	for _, s := range surfaces {
		s.release(a.err)
	}
}

func (a *App) report(err error) {
	if a.options.OnError != nil {
		err = a.options.OnError(err)
	} else if _, crash := errors.AsType[*PanicError](err); crash || errors.Is(err, ErrMissedNotify) || errors.Is(err, ErrCopyCut) {
		slog.Error(err.Error())
		return
	}
	if err != nil {
		a.end(err)
	}
}
