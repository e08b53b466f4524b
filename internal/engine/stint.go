package engine

import (
	"errors"
	"time"

	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/present"
)

// newStint returns what stops a job for the surface: the limit on time, the
// surface's closing, or its client's death, which a busy connection has yet to read of.
func (s *surface) newStint(job string) *quota.Stint {
	limit := time.Duration(s.client.engine.options.Totals.WorkSeconds) * time.Second
	return &quota.Stint{Job: job, Limit: limit, Wanted: func() error {
		switch {
		case s.closed.Load():
			return present.ErrClosed
		case s.client.out.hungUp():
			return errClientGone
		}
		return nil
	}}
}

var errClientGone = errors.New("the window's client has gone")

// stoppedError is a commit that was stopped, perhaps among its commands, and so cannot be refused.
type stoppedError struct{ error }

func (e stoppedError) Unwrap() error { return e.error }
