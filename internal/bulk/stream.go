package bulk

import (
	"io"
	"time"
)

// One read or write of a Unix socket goes on for as long as the other end keeps up,
// and many kernels do not preempt it. Both ends then hold a core for tens of
// milliseconds, with any thread that wakes there waiting behind them. Steps end our
// calls, and rests end the peer's, by letting the socket fill or empty.
const (
	streakTime = 4 * time.Millisecond
	restTime   = time.Millisecond
)

// streak is the start of a run of steps, or zero between runs.
type streak struct{ began time.Time }

// next returns the part of b to move now, after any rest.
func (s *streak) next(b []byte) []byte {
	switch {
	case len(b) <= StepBytes:
		s.began = time.Time{}
		return b
	case s.began.IsZero():
		s.began = time.Now()
	case time.Since(s.began) > streakTime:
		time.Sleep(restTime)
		s.began = time.Now()
	}
	return b[:StepBytes]
}

// Reader returns a reader that fills large buffers from a socket in steps.
func Reader(socket io.Reader) io.Reader { return &reader{socket: socket} }

type reader struct {
	socket io.Reader
	streak
}

func (r *reader) Read(b []byte) (int, error) { return r.socket.Read(r.next(b)) }

// Write writes all of b to a socket, in steps.
func Write(socket io.Writer, b []byte) error {
	for s := (streak{}); len(b) > 0; {
		n, err := socket.Write(s.next(b))
		if err != nil {
			return err
		}
		b = b[n:]
	}
	return nil
}
