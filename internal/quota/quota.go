package quota

import (
	"fmt"
	"sync/atomic"
)

// Meter counts towards its own limit and those of the meters around it. It is
// safe for concurrent use. A nil meter has no limit.
type Meter struct {
	name, what string
	limit      int64
	outer      *Meter
	used       atomic.Int64
}

// New returns a meter for the setting limits.name. what is the subject of its refusals.
func New(name, what string, limit int64, outer *Meter) *Meter {
	return &Meter{name: name, what: what, limit: limit, outer: outer}
}

// Take counts n more, unless that would pass a limit.
func (m *Meter) Take(n int64) (err error) {
	if m == nil {
		return nil
	}
	if used := m.used.Add(n); used > m.limit {
		err = fmt.Errorf("%s would come to %d; the limit is %d (limits.%s)", m.what, used, m.limit, m.name)
	} else {
		err = m.outer.Take(n)
	}
	if err != nil {
		m.used.Add(-n)
	}
	return err
}

// Give counts n fewer.
func (m *Meter) Give(n int64) {
	for ; m != nil; m = m.outer {
		m.used.Add(-n)
	}
}

// Claim is one holder's part of a meter. It is not safe for concurrent use.
type Claim struct {
	Meter *Meter
	held  int64
}

// Resize makes the claim n, unless it would grow past a limit.
func (c *Claim) Resize(n int) error {
	if more := int64(n) - c.held; more > 0 {
		if err := c.Meter.Take(more); err != nil {
			return err
		}
		c.held += more
	}
	c.Set(n)
	return nil
}

// Set makes the claim n whatever the limits, for what is already held.
func (c *Claim) Set(n int) {
	if fewer := c.held - int64(n); fewer != 0 {
		c.Meter.Give(fewer)
		c.held -= fewer
	}
}
