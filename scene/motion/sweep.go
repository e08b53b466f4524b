package motion

import (
	"math"
	"slices"
	"time"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

const (
	samplesPerIteration = 64
	samplesPerSwing     = 32 // of a spring
	// maxSamples bounds a stretch in which animations of unlike periods combine. It
	// is prime, so that samples spread thinly still fall in different phases.
	maxSamples = 4093
)

func isTransform(id property.ID) bool {
	return id != property.Opacity && id.Effect()&property.AffectsTransform != 0
}

// Sweep calls visit with samples, in order of time, of the transforms that the node
// takes from the last [State.Retarget] on. It does not depend on ctx.Now, and does
// nothing if no transform is animated. The argument of visit is valid until it returns.
func (s *State) Sweep(ctx *Context, to *style.Style, visit func(*style.Paint)) {
	var moving []*run
	cuts := []time.Duration{0} // where a run begins or ends, since the Retarget
	for i := range s.runs {
		r := &s.runs[i]
		if r.idle(s.since) || !slices.ContainsFunc(r.tracks, func(t track) bool { return isTransform(t.id) }) {
			continue
		}
		moving = append(moving, r)
		if begin := -r.elapsed(s.since); !r.Paused {
			cuts = append(cuts, max(begin, 0))
			if !r.loops() {
				cuts = append(cuts, max(begin+r.length(), 0))
			}
		}
	}
	if moving == nil {
		return
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	values := new(style.Style)
	for i, cut := range cuts {
		length := never
		if i+1 < len(cuts) {
			length = cuts[i+1] - cut
		}
		begin := s.since.Add(cut)
		for _, wait := range sampleTimes(moving, begin, length) {
			*values = *to
			s.apply(ctx, begin.Add(wait), values, isTransform)
			visit(&values.Paint)
		}
	}
}

// sampleTimes covers a stretch of time in which no run begins or ends.
func sampleTimes(runs []*run, begin time.Time, length time.Duration) []time.Duration {
	times := []time.Duration{0}
	period, spacing := time.Duration(1), never
	for _, r := range runs {
		elapsed := r.elapsed(begin)
		if r.Paused || elapsed < 0 || r.finished(begin) {
			continue
		}
		cycle := r.Duration
		if r.Alternate {
			cycle *= 2
		}
		period, spacing = commonPeriod(period, cycle), min(spacing, r.spacing())
		times = r.appendTurns(times, elapsed, cycle)
	}
	if spacing == never {
		return times
	}
	span := min(period, length-1)
	count := min(span/spacing+1, maxSamples)
	for i := range count {
		times = append(times, span-span/count*i)
	}
	slices.Sort(times)
	return slices.DeleteFunc(slices.Compact(times), func(t time.Duration) bool { return t > span })
}

// spacing returns the longest time between two samples that shows the run's path.
func (r *run) spacing() time.Duration {
	samples := float64(samplesPerIteration)
	if r.Easing.Kind == style.EaseSpring {
		_, frequencySquared := r.Easing.Spring.Rates()
		samples = max(samples, samplesPerSwing*math.Sqrt(max(frequencySquared, 0))/(2*math.Pi)*r.Duration.Seconds())
	}
	return max(1, time.Duration(float64(r.Duration)/samples))
}

// appendTurns appends the waits until each keyframe, where a path has its corners,
// and until just before it, since an iteration may end in a jump.
func (r *run) appendTurns(times []time.Duration, elapsed, cycle time.Duration) []time.Duration {
	for _, t := range r.tracks {
		for i := 0; isTransform(t.id) && i < len(t.stops); i++ {
			at := time.Duration(t.stops[i].offset * float64(r.Duration))
			if r.Reverse {
				at = r.Duration - at
			}
			wait := (at - elapsed%cycle + cycle) % cycle
			times = append(times, wait, (wait+cycle-1)%cycle)
		}
	}
	return times
}

// commonPeriod returns the least common multiple of two periods, or a long time.
func commonPeriod(a, b time.Duration) time.Duration {
	divisor := a
	for rest := b; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	return min(a/divisor, never/2/b) * b
}
