package motion_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/motion"
)

const ms = time.Millisecond

// node is a styled node on a fake clock.
type node struct {
	motion.State
	tb        testing.TB
	ctx       motion.Context
	own       *style.Style
	keyframes map[string][]motion.Keyframe
	accent    style.Color
}

func newNode(tb testing.TB) *node {
	tb.Helper()
	n := &node{tb: tb, keyframes: map[string][]motion.Keyframe{}, accent: style.RGB(0x0000c8)}
	n.ctx = motion.Context{
		Now:       time.Unix(1000, 0),
		Keyframes: func(name string) []motion.Keyframe { return n.keyframes[name] },
		Resolve: func(c, current style.Color) style.Color {
			switch c.Token {
			case "":
				return c
			case style.CurrentColor.Token:
				return current
			}
			return n.accent
		},
	}
	n.define("slide", "left: 0", "left: 100")
	n.define("spin", "rotate: 0", "rotate: 360")
	return n
}

func (n *node) declare(css string) (d property.Declared) {
	n.tb.Helper()
	for declaration := range strings.FieldsFuncSeq(css, func(r rune) bool { return r == ';' }) {
		name, value, _ := strings.Cut(declaration, ":")
		changes, err := property.Parse(name, value)
		if err == nil {
			d, err = d.With(changes)
		}
		if err != nil {
			n.tb.Fatal(err)
		}
	}
	return d
}

// define spaces keyframes evenly.
func (n *node) define(name string, frames ...string) {
	n.keyframes[name] = nil
	for i, css := range frames {
		n.keyframes[name] = append(n.keyframes[name], motion.Keyframe{Offset: float32(i) / float32(len(frames)-1), Declared: n.declare(css)})
	}
}

func (n *node) set(css string) *node {
	n.tb.Helper()
	next := property.Compute(n.declare(css), 0, nil)
	n.Retarget(&n.ctx, n.own, &next, nil)
	n.own = &next
	return n
}

func (n *node) refresh() { n.Retarget(&n.ctx, n.own, n.own, nil) }

func (n *node) wait(d time.Duration) *node {
	n.ctx.Now = n.ctx.Now.Add(d)
	return n
}

func (n *node) shown() style.Style {
	values := *n.own
	n.Apply(&n.ctx, &values)
	return values
}

// shows checks that the node looks as if it declared only css.
func (n *node) shows(css string) *node {
	n.tb.Helper()
	want, got := property.Compute(n.declare(css), 0, nil), n.shown()
	got.Motion = style.Motion{}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		n.tb.Errorf("should show %q:\n%s", css, diff)
	}
	return n
}

const never = -1

// wakesIn checks the time until the next change.
func (n *node) wakesIn(want time.Duration) *node {
	n.tb.Helper()
	got := time.Duration(never)
	if next := n.Next(n.ctx.Now); !next.IsZero() {
		got = next.Sub(n.ctx.Now)
	}
	if got != want {
		n.tb.Errorf("wakes in %v, want %v", got, want)
	}
	return n
}
