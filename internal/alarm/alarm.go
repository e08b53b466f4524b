package alarm

import (
	"os"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Clock is what times an alarm.
type Clock uint8

const (
	// Runtime is the clock of package time, which tests can fake.
	Runtime Clock = iota
	// Kernel is a timerfd.
	Kernel
	// QuietKernel is one that lets the runtime's monitor thread sleep on. Its ring must
	// do no more than wake a goroutine, because nothing polls the network while that runs.
	QuietKernel
)

// Alarm calls a function at the time that it was last set to. It holds nothing
// until it is first set, and is safe for concurrent use.
type Alarm struct {
	clock Clock
	ring  func()

	mu     sync.Mutex
	at     time.Time
	timer  timer
	closed bool
}

type timer interface {
	// start replaces the time left. Zero stops the timer.
	start(left time.Duration)
	close()
}

// New returns an alarm that is not set.
func New(clock Clock, ring func()) *Alarm { return &Alarm{clock: clock, ring: ring} }

// Set has the alarm ring once, at at. The zero time is never.
func (a *Alarm) Set(at time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed || at.IsZero() && a.at.IsZero() {
		return
	}
	if a.timer == nil {
		a.timer = a.newTimer()
	}
	if a.at = at; at.IsZero() {
		a.timer.start(0)
	} else {
		a.timer.start(max(time.Until(at), 1))
	}
}

// Close frees the alarm. A ring that is under way may still come.
func (a *Alarm) Close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.timer != nil {
		a.timer.close()
	}
	a.timer, a.closed = nil, true
}

func (a *Alarm) newTimer() timer {
	if a.clock != Runtime {
		// A process that is out of descriptors still gets its frames.
		if fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC); err == nil {
			t := kernelTimer{uintptr(fd), os.NewFile(uintptr(fd), "alarm")}
			if a.clock == QuietKernel {
				go t.listenQuietly(a.ring)
			} else {
				go t.listen(a.ring)
			}
			return t
		}
	}
	return runtimeTimer{time.AfterFunc(time.Hour, a.ring)}
}

type runtimeTimer struct{ *time.Timer }

func (t runtimeTimer) close() { t.Stop() }

func (t runtimeTimer) start(left time.Duration) {
	if t.Stop(); left > 0 {
		t.Reset(left)
	}
}

// kernelTimer is a timerfd. None of its system calls blocks, so they may be raw.
type kernelTimer struct {
	fd   uintptr
	file *os.File
}

func (t kernelTimer) close() { t.file.Close() }

func (t kernelTimer) start(left time.Duration) {
	spec := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(left))}
	_, _, _ = syscall.RawSyscall6(unix.SYS_TIMERFD_SETTIME, t.fd, 0, uintptr(unsafe.Pointer(&spec)), 0, 0, 0) // it fails only for bad arguments
}

// listen calls ring at each expiry, until the file is closed, which ring may do.
func (t kernelTimer) listen(ring func()) {
	for expiries := make([]byte, 8); ; ring() {
		if _, err := t.file.Read(expiries); err != nil {
			return
		}
	}
}

// listenQuietly is listen with raw system calls, and a ring that must not close the file.
func (t kernelTimer) listenQuietly(ring func()) {
	file, err := t.file.SyscallConn()
	if err != nil {
		return
	}
	_ = file.Read(func(fd uintptr) (done bool) {
		var expiries uint64
		if _, _, errno := syscall.RawSyscall(unix.SYS_READ, fd, uintptr(unsafe.Pointer(&expiries)), unsafe.Sizeof(expiries)); errno == 0 {
			ring()
		}
		return false
	})
}
