package motion

import (
	"math"
	"slices"
	"time"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// appendTransitions follows CSS Transitions 1, section 3, "Starting of transitions".
func (s *State) appendTransitions(runs []run, ctx *Context, from, to *style.Style) []run {
	for id := range property.Animated() {
		timing := timingOf(id, to.Motion.Transitions)
		if timing == nil {
			continue
		}
		running := s.transition(id, ctx.Now)
		if id.Equal(from, to) {
			if running != nil {
				runs = append(runs, *running)
			}
		} else if r, ok := s.startTransition(ctx, id, timing, running, from, to); ok {
			runs = append(runs, r)
		}
	}
	return runs
}

// timingOf returns nil for a property that changes at once.
func timingOf(id property.ID, transitions []style.Transition) *style.Timing {
	for i := len(transitions) - 1; i >= 0; i-- {
		if t := &transitions[i]; t.Properties.Has(uint8(id)) {
			if t.Instant() {
				break
			}
			return &t.Timing
		}
	}
	return nil
}

// transition returns the unfinished transition of a property, or nil.
func (s *State) transition(id property.ID, now time.Time) *run {
	for i := range s.runs {
		if r := &s.runs[i]; r.Name == "" && r.tracks[0].id == id && !r.finished(now) {
			return r
		}
	}
	return nil
}

func (s *State) startTransition(ctx *Context, id property.ID, timing *style.Timing, running *run, from, to *style.Style) (r run, ok bool) {
	shown, goal := read(id, from), read(id, to)
	r = run{Animation: style.Animation{Timing: *timing, Iterations: 1, FillsBackwards: true}, origin: shown, share: 1}
	r.Duration = duration(timing)
	if running != nil {
		colors := palette{ctx, s.textColor(ctx, from)}
		p, _ := running.phase(running.elapsed(ctx.Now))
		t := &running.tracks[0]
		shown = running.value(t, p, colors, nil)
		r.origin = shown
		switch {
		case timing.Easing.Kind == style.EaseSpring:
			if timing.Delay <= 0 {
				r.velocity = running.velocityAt(ctx.Now, colors)
			}
		case slices.Equal(goal, running.origin): // going back takes only as long as it came far
			r.origin = t.stops[1].value
			r.share = min(math.Abs(running.place(t, p).share*running.share+1-running.share), 1)
			r.Duration = time.Duration(float64(r.Duration) * r.share)
			r.Delay = max(r.Delay, time.Duration(float64(r.Delay)*r.share))
		}
	}
	r.tracks = []track{{id, []stop{{0, shown}, {1, goal}}}}
	r.seek(ctx.Now, -r.Delay)
	return r, r.Duration > 0 && !r.finished(ctx.Now) && r.varies() && blends(shown, goal)
}

// textColor returns what currentcolor stands for on screen.
func (s *State) textColor(ctx *Context, unanimated *style.Style) style.Color {
	shown := *unanimated
	s.apply(ctx, ctx.Now, &shown, isTextColor)
	return shown.Text.Color
}

// velocityAt returns the velocity of a transition by a spring, or nil.
func (r *run) velocityAt(now time.Time, colors palette) []vector {
	elapsed := r.elapsed(now)
	if r.Easing.Kind != style.EaseSpring || elapsed < 0 || elapsed == 0 && r.velocity == nil {
		return nil
	}
	_, speed := swing(r.Easing.Spring, elapsed.Seconds())
	from, to := r.tracks[0].stops[0].value, r.tracks[0].stops[1].value
	velocity := make([]vector, max(len(from), len(to)))
	copy(velocity, r.velocity)
	for i := range velocity {
		a, b := pair(from, to, i)
		start, goal := colors.vector(&a), colors.vector(&b)
		for k, first := range velocity[i] {
			velocity[i][k] = (start[k]-goal[k])*speed.toDistance + first*speed.toVelocity
		}
	}
	return velocity
}
