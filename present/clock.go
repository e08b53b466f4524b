package present

import "time"

const (
	// FrameInterval is a little under 1/60 s, so that a 60 Hz client that was
	// late once catches up, rather than waiting for a timer on every frame.
	FrameInterval = 16600 * time.Microsecond
	// hiddenInterval paces a window that nobody can see.
	hiddenInterval = 100 * time.Millisecond
)

// clock paces frames without ticking. A window that has been idle may paint at
// once, and one that is kept busy paints once in each interval.
type clock struct{ due time.Time }

// advance records a frame that started at now. The next may come half an
// interval early, which absorbs a client's jitter, but the time is paid back.
func (c *clock) advance(now time.Time, hidden bool) {
	if hidden {
		c.due = now.Add(hiddenInterval)
		return
	}
	if credit := now.Add(-FrameInterval / 2); c.due.Before(credit) {
		c.due = credit
	}
	c.due = c.due.Add(FrameInterval)
}
