package clientlib

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash/maphash"
	"strconv"
	"strings"
	"time"

	"github.com/compositord/compositord/ipc"
)

// Easing is the pace of a change, as CSS writes it. The zero value is [Ease].
type Easing string

// The named easings.
const (
	Linear    Easing = "linear"
	Ease      Easing = "ease"
	EaseIn    Easing = "ease-in"
	EaseOut   Easing = "ease-out"
	EaseInOut Easing = "ease-in-out"
)

// Bezier returns the easing with two control points.
func Bezier(x1, y1, x2, y2 float32) Easing {
	return Easing(fmt.Sprintf("cubic-bezier(%g, %g, %g, %g)", x1, y1, x2, y2))
}

// Steps returns the easing that jumps n times. No frame is drawn in between.
func Steps(n int) Easing { return Easing(fmt.Sprintf("steps(%d)", n)) }

// Spring returns the easing of a damped spring, such as Spring(170, 26). It needs
// no duration, and keeps its velocity when it is interrupted.
func Spring(stiffness, damping float32) Easing {
	return Easing(fmt.Sprintf("spring(%g, %g)", stiffness, damping))
}

// Transition makes the changes of a property gradual. With no positive duration
// and no spring, they are instant.
type Transition struct {
	// Property is a CSS property or shorthand, such as "background". Empty means all.
	Property        string
	Duration, Delay time.Duration
	Easing          Easing
}

// Transition has the daemon animate e's changes of style, whether a render or a
// state such as hover makes them. It replaces any earlier transitions.
func (e Element) Transition(transitions ...Transition) Element {
	css := make([]byte, 0, 128)
	for _, t := range transitions {
		css = appendTiming(css, cmp.Or(t.Property, "all"), t.Duration, t.Delay, t.Easing)
	}
	return e.CSS("transition", cmp.Or(string(css), "none"))
}

// appendTiming starts an item of a list of transitions or animations.
func appendTiming(css []byte, name string, duration, delay time.Duration, easing Easing) []byte {
	appendTime := func(d time.Duration) {
		css = append(strconv.AppendFloat(append(css, ' '), d.Seconds(), 'f', -1, 64), 's')
	}
	if len(css) > 0 {
		css = append(css, ", "...)
	}
	if css = append(css, name...); strings.HasPrefix(string(easing), "spring") {
		css = append(css, " auto"...)
	} else {
		appendTime(max(duration, 0))
	}
	css = append(append(css, ' '), cmp.Or(easing, Ease)...)
	appendTime(delay)
	return css
}

// Keyframe is the style that an animation has at a point of its course, from 0 to 1.
type Keyframe struct {
	At    float32
	Style Style
}

// Keyframes is the course of an [Animation]. It is immutable, and usually kept in a
// variable. A window is sent equal ones once, and drops them when nothing uses them.
type Keyframes struct {
	name   string // stands for the content
	frames []Keyframe
}

// NewKeyframes returns a course through frames. With none at 0 or at 1, the
// element's own style stands there.
func NewKeyframes(frames ...Keyframe) *Keyframes {
	content := sha256.New()
	for _, f := range frames {
		fmt.Fprintf(content, "%g %q", f.At, f.Style.rule.resolve().identity)
	}
	return &Keyframes{fmt.Sprintf("k%x", content.Sum(nil)[:12]), append([]Keyframe(nil), frames...)}
}

// Name returns what the CSS property animation calls k. See [Element.Keyframes].
func (k *Keyframes) Name() string { return k.name }

// Keyframes lets an animation that e declares in CSS name k. [Element.Animate] needs no such call.
func (e Element) Keyframes(k *Keyframes) Element {
	return e.styled(e.rule.hashed(0, maphash.String(hashSeed, k.name), setting{keyframes: k}))
}

// Forever is the [Animation.Repeat] of an animation that loops.
const Forever = -1

// Animation plays keyframes, from when an element first has it.
type Animation struct {
	Keyframes       *Keyframes
	Duration, Delay time.Duration
	Easing          Easing
	// Repeat is how many times it plays. 0 means once.
	Repeat float32
	// Reverse plays it backwards, and Alternate turns round after each time.
	Reverse, Alternate bool
	// Hold keeps the first frame during the delay, and the last after the end.
	Hold   bool
	Paused bool
}

// Animate has the daemon play animations on e, in place of any earlier ones. The
// app is not woken, and frames are drawn only while e is visible.
func (e Element) Animate(animations ...Animation) Element {
	css := make([]byte, 0, 128)
	for _, a := range animations {
		if a.Keyframes != nil {
			css, e = a.append(css), e.Keyframes(a.Keyframes)
		}
	}
	return e.CSS("animation", cmp.Or(string(css), "none"))
}

func (a *Animation) append(css []byte) []byte {
	css = append(appendTiming(css, a.Keyframes.name, a.Duration, a.Delay, a.Easing), ' ')
	if a.Repeat < 0 {
		css = append(css, "infinite"...)
	} else {
		css = strconv.AppendFloat(css, float64(cmp.Or(a.Repeat, 1)), 'f', -1, 32)
	}
	switch {
	case a.Alternate && a.Reverse:
		css = append(css, " alternate-reverse"...)
	case a.Alternate:
		css = append(css, " alternate"...)
	case a.Reverse:
		css = append(css, " reverse"...)
	}
	if a.Hold {
		css = append(css, " both"...)
	}
	if a.Paused {
		css = append(css, " paused"...)
	}
	return css
}

// useKeyframes follows the making of a style of n.
func (t *tree) useKeyframes(n *node, style *resolved) {
	for _, k := range style.keyframes {
		if _, made := t.keyframes.acquire(k.name, k); made {
			t.defineKeyframes(n, k)
		}
	}
}

// defineKeyframes leaves the frames' styles to the next sweep: the daemon copies them.
func (t *tree) defineKeyframes(n *node, k *Keyframes) {
	var frames []ipc.Keyframe
	for _, f := range k.frames {
		if !(f.At >= 0 && f.At <= 1) {
			t.fault(n, fmt.Errorf("a keyframe is at %g; they lie from 0 to 1", f.At))
			continue
		}
		style := t.useStyle(n, f.Style.rule, nil)
		frames = append(frames, ipc.Keyframe{Offset: f.At, Style: style.wireID()})
		t.styles.release(style)
	}
	t.ops.DefineKeyframes(k.name, frames)
}

// sweepStyles drops the styles and keyframes that nothing uses.
func (t *tree) sweepStyles() {
	t.styles.sweep(func(s *sharedStyle) {
		t.ops.DropStyle(s.id)
		for _, k := range s.value.keyframes {
			t.keyframes.release(t.keyframes.byKey[k.name])
		}
	})
	t.keyframes.sweep(func(k *sharedKeyframes) { t.ops.DefineKeyframes(k.key, nil) })
}
