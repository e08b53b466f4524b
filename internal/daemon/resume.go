package daemon

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// onResume calls f after each suspend, until the file that it returns is closed.
//
// The kernel cancels a timer on the wall clock whenever that jumps against the
// monotonic one, which stands still in a suspend. So this takes no polling and
// no bus, and setting the date calls f too.
func onResume(f func()) (*os.File, error) {
	fd, err := unix.TimerfdCreate(unix.CLOCK_REALTIME, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	timer := os.NewFile(uintptr(fd), "resume timer")
	never := unix.ItimerSpec{Value: unix.NsecToTimespec(math.MaxInt64 / 2)}
	if err := unix.TimerfdSettime(fd, unix.TFD_TIMER_ABSTIME|unix.TFD_TIMER_CANCEL_ON_SET, &never, nil); err != nil {
		timer.Close()
		return nil, err
	}
	go func() {
		for expiries := make([]byte, 8); ; f() {
			if _, err := timer.Read(expiries); err != nil && !errors.Is(err, unix.ECANCELED) {
				return
			}
		}
	}()
	return timer, nil
}
