package clientlib

import (
	"hash/maphash"
	"slices"
	"time"
)

// echoes tells a bound editor's late echoes from its app's own changes.
//
// A value that is still the old one after OnChange may be a rejection, or an echo
// that has yet to come. Only time tells, and how much is learnt from the app.
type echoes struct {
	reports   []report // unanswered, oldest first
	fresh     int      // how many of them no pass has followed
	submitted uint64   // the version at the last submit
	habit     habit
	slowest   time.Duration
}

// report is a text that OnChange was given. It holds no text, which may be large.
type report struct {
	hash    uint64
	length  int
	version uint64 // 0 if the daemon no longer knows it
	at      time.Time
}

// habit is when an app has been seen to answer.
type habit uint8

const (
	unknown habit = iota
	prompt        // always in the render that follows the handler
	late          // at least once after that
)

// patience is how long after the last keystroke an echo may take.
var patience = [...]time.Duration{unknown: time.Second, prompt: 30 * time.Millisecond, late: 5 * time.Second}

// maxReports is minutes of typing.
const maxReports = 4096

func (e *echoes) expect(text string, version uint64) {
	if len(e.reports) == maxReports {
		e.reports = e.reports[1:]
	}
	e.reports = append(e.reports, report{maphash.String(hashSeed, text), len(text), version, time.Now()})
	e.fresh++
}

// hear takes a value that differs from the one rendered before, while the editor holds
// text. If it is no echo, it returns any older report that it seems to answer.
func (e *echoes) hear(value, text string) (echo bool, answered *report) {
	if len(e.reports) == 0 {
		return false, nil
	}
	passedOver := len(e.reports) - e.fresh
	if passedOver <= 0 && value == text {
		e.reports, e.habit = e.reports[:0], max(e.habit, prompt)
		return true, nil
	}
	hash := maphash.String(hashSeed, value)
	i := slices.IndexFunc(e.reports, func(r report) bool { return r.hash == hash })
	echo = i >= 0
	if e.fresh == 0 || echo && i < passedOver {
		e.habit = late
	} else if !echo && e.habit != late {
		e.habit = prompt
		return false, nil
	}
	if !echo {
		i = e.likeliest(value)
	}
	r := e.reports[i]
	e.reports, e.slowest = e.reports[i+1:], max(e.slowest, time.Since(r.at))
	if r.version == 0 {
		return echo, nil
	}
	return echo, &r
}

// likeliest returns the report that a late change was most likely made from: the
// nearest in length, but none from before a submit.
func (e *echoes) likeliest(value string) (best int) {
	distance := func(i int) int { return max(e.reports[i].length-len(value), len(value)-e.reports[i].length) }
	for i, r := range e.reports {
		if distance(i) < distance(best) || r.version == e.submitted {
			best = i
		}
	}
	return best
}

// remaining ends a pass, and returns how much longer an echo may take, if any is awaited.
// A value that is unchanged but agrees with the text is no sign of lateness: the user
// may have typed and erased.
func (e *echoes) remaining(agreed bool) (wait time.Duration, waiting bool) {
	if agreed && e.habit == prompt {
		e.reports = e.reports[:0]
	}
	if e.fresh = min(e.fresh, len(e.reports)); !agreed || e.habit == late {
		e.fresh = 0
	}
	if len(e.reports) == 0 {
		return 0, false
	}
	last := e.reports[len(e.reports)-1]
	if wait = patience[e.habit]; e.habit == late {
		wait = max(wait, 2*e.slowest)
	}
	return wait - time.Since(last.at), true
}

func (e *echoes) forgetVersions() {
	e.submitted = 0
	for i := range e.reports {
		e.reports[i].version = 0
	}
}
