package quota

import (
	"fmt"
	"time"
)

const (
	// costPerLook is the work between two looks at the clock, so that small jobs take none.
	costPerLook = 1 << 18
	// askEvery is the time between two calls of [Stint.Wanted].
	askEvery = 20 * time.Millisecond
	// longestStep bounds what one step counts as, since the process may have been stopped during it.
	longestStep = time.Second
)

// Stint stops a job, such as a commit or a frame, that takes too long or that nobody
// waits for any more. It needs no timer, because the job reports its progress. It is
// not safe for concurrent use. A nil stint stops nothing.
type Stint struct {
	Job   string // the subject of its refusal
	Limit time.Duration
	// Wanted returns why the job has become pointless, or nil.
	Wanted func() error

	cost         int
	looked       time.Time
	spent, asked time.Duration
	err          error
}

// Restart begins another job, unless the last was stopped.
func (s *Stint) Restart() {
	if s != nil {
		s.cost, s.looked, s.spent, s.asked = 0, time.Time{}, 0, 0
	}
}

// Spend notes work as costly as filling so many pixels. From its first error on, it gives only that.
func (s *Stint) Spend(cost int) error {
	if s == nil {
		return nil
	}
	if s.cost += cost; s.cost >= costPerLook && s.err == nil {
		s.cost, s.err = 0, s.look()
	}
	return s.err
}

// Err returns why the job was stopped, or nil.
func (s *Stint) Err() error { return s.Spend(0) }

func (s *Stint) look() error {
	now := time.Now()
	if !s.looked.IsZero() {
		s.spent += min(now.Sub(s.looked), longestStep)
	}
	s.looked = now
	switch {
	case s.spent > s.Limit:
		return fmt.Errorf("%s was given up; the limit is %v (limits.work_seconds)", s.Job, s.Limit)
	case s.spent-s.asked >= askEvery:
		s.asked = s.spent
		return s.Wanted()
	}
	return nil
}
