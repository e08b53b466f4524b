package scene

import (
	"math"
	"time"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/motion"
)

// animations holds the nodes that move by themselves. One that only changes
// pixels is sampled while it has a view, and costs nothing otherwise; its extent
// holds everywhere that it may go. One that changes layout is always sampled.
type animations struct {
	nodes, reflowing map[layout.Node]struct{}
	// epoch changes with the keyframes and the reduced-motion setting.
	epoch uint32
}

// animation is one node's transitions and keyframes.
type animation struct {
	*motion.State
	// target is the style without them. A cold copy has yet to compute it.
	target *computed
	epoch  uint32
	// The node's style is the sample at this time, in this theme.
	sampled time.Time
	theme   uint32
	// sweep holds the transforms that the box takes, if it has this size.
	sweep     []display.Affine
	sweepSize *geom.Size
}

func (s *Scene) motionContext() *motion.Context {
	theme := s.theme()
	return &motion.Context{
		Now: s.now, Reduced: s.settings.ReducedMotion, Resolve: theme.Plain,
		Keyframes: func(name string) []motion.Keyframe { return s.names.frames[name] },
	}
}

func (s *Scene) retargetAll() {
	s.motion.epoch++
	for n := range s.motion.nodes {
		s.touch(n, 0)
	}
}

// animate returns the style that a node has now, on its way to target.
func (s *Scene) animate(n layout.Node, target, heritage *computed) *computed {
	nd := s.nodes[n]
	a, ctx := nd.peek().motion, s.motionContext()
	if a == nil && nd.style == target {
		return target
	}
	if a != nil && a.target == nil {
		a.target = target
	}
	if a == nil || a.target != target || a.epoch != s.motion.epoch {
		a = s.retarget(n, ctx, target, heritage)
	}
	a.sampled, a.theme = s.now, s.views.theme
	idle := a.Idle(s.now)
	// A finished animation is remembered, or it would start again.
	if idle && len(target.Motion.Animations) == 0 {
		a = nil
	}
	s.setAnimation(n, a)
	if idle {
		return target
	}
	values := target.Style
	a.Apply(ctx, &values)
	return s.styles.derive(values, target, heritage, a.Effect())
}

// retarget returns a node's animation, turned towards target. The old one is
// left as it was, for a commit that is refused.
func (s *Scene) retarget(n layout.Node, ctx *motion.Context, target, heritage *computed) *animation {
	old, shown := s.nodes[n].peek().motion, s.nodes[n].style
	next := &animation{State: new(motion.State), target: target, epoch: s.motion.epoch}
	var from *style.Style
	if old != nil {
		next.State, from = old.Clone(), &old.target.Style
	} else if shown != nil {
		from = &shown.Style
	}
	if t := s.journal; t != nil && shown != nil {
		t.undo = append(t.undo, func() {
			if old == nil {
				old = &animation{State: new(motion.State), target: shown, epoch: s.motion.epoch}
			}
			s.setAnimation(n, old)
		})
	}
	next.Retarget(ctx, from, &target.Style, &heritage.Style)
	return next
}

func (s *Scene) setAnimation(n layout.Node, a *animation) {
	delete(s.motion.reflowing, n)
	if a == nil {
		delete(s.motion.nodes, n)
		if extra := s.nodes[n].extra; extra != nil {
			extra.motion = nil
		}
		return
	}
	s.nodes[n].more().motion, s.motion.nodes[n] = a, struct{}{}
	if a.Effect()&property.AffectsLayout != 0 && !a.Next(s.now).IsZero() {
		s.motion.reflowing[n] = struct{}{}
	}
}

// sampleAnimations touches the nodes whose styles are behind the time, and reports whether there is any.
func (s *Scene) sampleAnimations() (behind bool) {
	sample := func(n layout.Node) {
		if a := s.nodes[n].peek().motion; a != nil {
			if next := a.Next(a.sampled); a.theme != s.views.theme || !next.IsZero() && !next.After(s.now) && !a.sampled.Equal(s.now) {
				s.touch(n, 0)
				behind = true
			}
		}
	}
	for v := range s.views.watched {
		if v.node != 0 {
			sample(v.node)
		}
	}
	for n := range s.motion.reflowing {
		sample(n)
	}
	for n := range s.unseenOwners {
		sample(n)
	}
	return behind
}

// unseenOwners yields the nodes out of view that animate what a popup in view inherits.
func (s *Scene) unseenOwners(yield func(layout.Node) bool) {
	for _, popup := range s.popups {
		if n := s.deref(popup); n == 0 || s.nodes[n].view == nil {
			continue
		}
		for n := range s.lineage(popup.node) {
			a := s.nodes[n].peek().motion
			if a != nil && s.nodes[n].view == nil && a.Effect()&property.AffectsChildren != 0 && !yield(n) {
				return
			}
		}
	}
}

// animationDue returns when a view's animation next changes what can be seen.
func (s *Scene) animationDue(v *view) time.Time {
	a := s.nodes[v.node].peek().motion
	if a == nil || v.style.Paint.Visibility == style.Hidden && len(v.children) == 0 {
		return time.Time{}
	}
	for up := range v.lineage() {
		if up.Transparency >= 1 && (up != v || !a.AnimatesOpacity()) {
			return time.Time{}
		}
	}
	// A view is kept for as long as ink might reach in. With the transform at rest, it is known whether any does.
	if len(a.sweep) == 0 && a.Effect()&property.AffectsLayout == 0 && !v.Layer.ToWindow(v.Reach).Overlaps(s.views.draft.Window) {
		return time.Time{}
	}
	return a.Next(s.now)
}

// reflowDue is animationDue for a node out of view, whose size may move others that are not.
func (s *Scene) reflowDue(n layout.Node) time.Time {
	if nd := s.nodes[n]; nd.view == nil && !nd.extra.motion.Looping() && s.displayed(n) {
		return nd.extra.motion.Next(s.now)
	}
	return time.Time{}
}

// transformedInk returns bounds for ink under the node's transform, now and as its animation goes on.
func (s *Scene) transformedInk(nd *node, ink bounds, size geom.Size) bounds {
	all := ink
	if nd.style.transforms {
		all = ink.mapped(draft.Matrix(&nd.style.Paint, size))
	}
	a := nd.peek().motion
	if a == nil {
		return all
	}
	if a.sweepSize == nil || *a.sweepSize != size {
		a.sweep, a.sweepSize = nil, &size
		a.Sweep(s.motionContext(), &a.target.Style, func(p *style.Paint) { a.sweep = append(a.sweep, draft.Matrix(p, size)) })
	}
	if a.Next(a.sampled).IsZero() { // out of view, the style may be far behind the time
		a.sweep = nil
	}
	// Between two samples the ink bulges by less than it moves.
	var stride geom.Unit
	before := nowhere
	for _, m := range a.sweep {
		b := ink.mapped(m)
		if !before.empty() {
			stride = max(stride, b.distance(before))
		}
		all, before = all.union(b), b
	}
	return all.grown(stride / 2)
}

func (b bounds) distance(c bounds) geom.Unit {
	far := func(p, q geom.Unit) geom.Unit { return max(p.Sub(q), q.Sub(p)) }
	return max(far(b.x0, c.x0), far(b.y0, c.y0), far(b.x1, c.x1), far(b.y1, c.y1))
}

// zoom returns the scale at which to draw a box under m. While that is animated
// it is the largest that the box reaches, so that its glyphs are drawn once.
func (a *animation) zoom(m display.Affine) float64 {
	if a == nil || len(a.sweep) == 0 {
		return draft.Zoom(m)
	}
	most := 0.0
	for _, m := range a.sweep {
		most = math.Max(most, draft.Zoom(m))
	}
	return most
}
