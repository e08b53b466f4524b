package motion

import (
	"math"
	"slices"
	"sort"
	"time"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// run is one animation or transition in play. Its slices are never written to.
type run struct {
	style.Animation // a transition has no name, and a spring has its duration

	start  time.Time     // when the delay ends, unless Paused
	heldAt time.Duration // since the start, if Paused
	tracks []track

	frames []Keyframe // of an animation, as they were defined

	// Of a transition: its velocity per second at the start, for each item; the
	// value that it would be going back to; and its share of the declared duration.
	velocity []vector
	origin   value
	share    float64
}

// track is what a run does to one property.
type track struct {
	id    property.ID
	stops []stop // from offset 0 to 1
}

type stop struct {
	offset float64
	value  value
}

func (t *track) varies() bool {
	return slices.ContainsFunc(t.stops, func(s stop) bool { return !slices.Equal(s.value, t.stops[0].value) })
}

// never is longer than any run, with room to add to it.
const never = 100 * 365 * 24 * time.Hour

func (r *run) elapsed(now time.Time) time.Duration {
	if r.Paused {
		return r.heldAt
	}
	return now.Sub(r.start)
}

// seek puts the run at a time since its start.
func (r *run) seek(now time.Time, elapsed time.Duration) {
	r.start, r.heldAt = now.Add(-elapsed), elapsed
}

func (r *run) loops() bool { return r.Iterations == style.Forever }

// length returns the time of all iterations.
func (r *run) length() time.Duration {
	if r.loops() {
		return never
	}
	return time.Duration(min(float64(r.Iterations)*float64(r.Duration), float64(never)))
}

func (r *run) finished(now time.Time) bool { return r.elapsed(now) >= r.length() }

func (r *run) varies() bool {
	return r.velocity != nil || slices.ContainsFunc(r.tracks, func(t track) bool { return t.varies() })
}

// idle reports whether the run changes no value from now on.
func (r *run) idle(now time.Time) bool {
	_, applies := r.phase(r.elapsed(now))
	return len(r.tracks) == 0 || !applies && (r.Paused || r.finished(now))
}

// phase is a place among the keyframes.
type phase struct {
	offset float64
	// lean is half a nanosecond towards the side that counts, where the offset
	// falls exactly on a step or a keyframe.
	lean float64
}

// phase returns where the run is, and whether it applies there.
func (r *run) phase(elapsed time.Duration) (p phase, applies bool) {
	var iteration int64
	p.lean, applies = 0.5/float64(r.Duration), true
	switch {
	case elapsed < 0:
		p.lean, applies = -p.lean, r.FillsBackwards
	case elapsed < r.length() || r.loops():
		iteration, p.offset = int64(elapsed/r.Duration), float64(elapsed%r.Duration)/float64(r.Duration)
	default:
		last := max(0, math.Ceil(float64(r.Iterations))-1)
		iteration, p.offset, applies = int64(last), float64(r.Iterations)-last, r.FillsForwards
	}
	if r.Reverse != (r.Alternate && iteration%2 == 1) {
		p = phase{1 - p.offset, -p.lean}
	}
	return p, applies
}

// place is a share of the way from one stop of a track to the next.
type place struct {
	stop  int
	share float64
}

func (r *run) place(t *track, p phase) place {
	i := sort.Search(len(t.stops)-2, func(i int) bool { return t.stops[i+1].offset > p.offset+p.lean })
	begin, width := t.stops[i].offset, t.stops[i+1].offset-t.stops[i].offset
	x := max(0, min((p.offset-begin)/width, 1))
	switch e := &r.Easing; e.Kind {
	case style.EaseLinear:
	case style.EaseBezier:
		x = bezier(e, x)
	case style.EaseSteps:
		x = stairs(e.Steps, (p.offset+p.lean-begin)/width)
	case style.EaseSpring:
		if x < 1 {
			left, _ := swing(e.Spring, x*r.Duration.Seconds())
			x = 1 - left.toDistance
		}
	}
	return place{i, x}
}

// value returns a track's value, for which it may use the memory of scratch.
func (r *run) value(t *track, p phase, colors palette, scratch value) value {
	at := r.place(t, p)
	from, to := t.stops[at.stop].value, t.stops[at.stop+1].value
	var push float64 // how far a unit of the first velocity has carried it
	if r.velocity != nil {
		left, _ := swing(r.Easing.Spring, p.offset*r.Duration.Seconds())
		push = left.toVelocity
	} else if at.share == 0 || at.share == 1 || slices.Equal(from, to) || !blends(from, to) {
		if at.share < 0.5 {
			return from
		}
		return to
	}
	for i := range max(len(from), len(to)) {
		a, b := pair(from, to, i)
		v, goal := colors.vector(&a), colors.vector(&b)
		for k := range v {
			if v[k] += (goal[k] - v[k]) * at.share; i < len(r.velocity) {
				v[k] += r.velocity[i][k] * push
			}
		}
		b.set(t.id, &v)
		scratch = append(scratch, b)
	}
	return scratch
}

// next returns when the run next changes a value, or the zero time.
func (r *run) next(now time.Time) time.Time {
	elapsed := r.elapsed(now)
	switch {
	case r.Paused || len(r.tracks) == 0 || r.finished(now):
		return time.Time{}
	case elapsed < 0:
		return r.start
	case r.velocity != nil:
		return now
	case !r.varies() && r.loops():
		return time.Time{}
	case !r.varies():
		return r.start.Add(r.length())
	}
	until := min(elapsed-elapsed%r.Duration+r.Duration, r.length())
	for i := range r.tracks {
		t := &r.tracks[i]
		placeAt := func(elapsed time.Duration) place {
			p, _ := r.phase(elapsed)
			return r.place(t, p)
		}
		here := placeAt(elapsed)
		holds := slices.Equal(t.stops[here.stop].value, t.stops[here.stop+1].value)
		if !holds && r.Easing.Kind != style.EaseSteps {
			return now
		}
		// Searching, rather than solving, agrees with value to the nanosecond.
		until = elapsed + time.Duration(sort.Search(int(until-elapsed), func(wait int) bool {
			there := placeAt(elapsed + time.Duration(wait))
			return there.stop != here.stop || !holds && there.share != here.share
		}))
	}
	return r.start.Add(until)
}
