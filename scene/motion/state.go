package motion

import (
	"slices"
	"time"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// Context is what motion depends on, besides the node.
type Context struct {
	Now time.Time
	// Reduced makes transitions and finite animations jump to their end, and
	// looping ones hold still. It takes effect in [State.Retarget].
	Reduced bool
	// Keyframes returns those of a name, sorted by offset, or nil.
	Keyframes func(name string) []Keyframe
	// Resolve turns a token or currentcolor into plain RGBA, under the present theme.
	Resolve func(c, current style.Color) style.Color
}

// State is one node's motion. The zero value is at rest. It remembers which
// animations have finished, so keep it for as long as the style names any.
type State struct {
	runs  []run     // transitions, then animations; never written to
	since time.Time // the last Retarget

	effect         property.Effect
	fades, looping bool
}

// Retarget says that the node's un-animated style went from one to another.
//
// A new node has no from: its animations start, but no transition. A transition
// starts from the value on screen. An animation whose name and keyframes are
// unchanged keeps its phase. With from equal to to, it only takes in a changed
// context.
func (s *State) Retarget(ctx *Context, from, to, parent *style.Style) {
	next := State{since: ctx.Now}
	if from == nil {
		*s = State{}
	} else if !ctx.Reduced && len(to.Motion.Transitions) > 0 {
		next.runs = s.appendTransitions(nil, ctx, from, to)
	}
	if len(to.Motion.Animations) > 0 {
		next.runs = s.appendAnimations(next.runs, ctx, to, parent)
	}
	for i := range next.runs {
		r := &next.runs[i]
		if r.idle(ctx.Now) {
			continue
		}
		next.looping = next.looping || r.loops() && !r.Paused && r.varies()
		for _, t := range r.tracks {
			next.effect |= t.id.Effect()
			next.fades = next.fades || t.id == property.Opacity
		}
	}
	*s = next
}

// Apply overwrites the animated properties of a copy of the un-animated style with
// their values at ctx.Now. It writes through none of the style's slices.
func (s *State) Apply(ctx *Context, values *style.Style) {
	s.apply(ctx, ctx.Now, values, isTextColor) // first, since currentcolor refers to it
	s.apply(ctx, ctx.Now, values, func(id property.ID) bool { return !isTextColor(id) })
}

func isTextColor(id property.ID) bool { return id == property.TextColor }

func (s *State) apply(ctx *Context, now time.Time, values *style.Style, wanted func(property.ID) bool) {
	var scratch [4]item
	for i := range s.runs {
		r := &s.runs[i]
		p, applies := r.phase(r.elapsed(now))
		for k := 0; applies && k < len(r.tracks); k++ {
			if t := &r.tracks[k]; wanted(t.id) {
				r.value(t, p, palette{ctx, values.Text.Color}, scratch[:0]).write(t.id, values)
			}
		}
	}
}

// Next returns when the result of [State.Apply] may next change: now while
// something moves, later during a delay or a hold or between steps, and the zero
// time once nothing will.
func (s *State) Next(now time.Time) (soonest time.Time) {
	for i := range s.runs {
		if next := s.runs[i].next(now); !next.IsZero() && (soonest.IsZero() || next.Before(soonest)) {
			soonest = next
		}
	}
	return soonest
}

// Idle reports whether [State.Apply] does nothing from now on.
func (s *State) Idle(now time.Time) bool {
	return !slices.ContainsFunc(s.runs, func(r run) bool { return !r.idle(now) })
}

// Effect returns what [State.Apply] may change, at any time since the last [State.Retarget].
func (s *State) Effect() property.Effect { return s.effect }

// Looping reports whether some animation moves and never ends.
func (s *State) Looping() bool { return s.looping }

// AnimatesOpacity reports whether opacity is among what [State.Effect] covers.
func (s *State) AnimatesOpacity() bool { return s.fades }

// Clone returns a state that changes independently of s.
func (s *State) Clone() *State {
	clone := *s
	return &clone
}
