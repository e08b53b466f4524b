package clientlib_test

import (
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

func TestTransitionsRunInTheDaemonAndEnd(t *testing.T) {
	for name, c := range map[string]struct {
		how     ui.Transition
		options []uitest.Option
		gradual bool
	}{
		"timed":    {how: ui.Transition{Property: "width", Duration: time.Second, Easing: ui.Linear}, gradual: true},
		"spring":   {how: ui.Transition{Easing: ui.Spring(20, 9)}, gradual: true},
		"bezier":   {how: ui.Transition{Duration: time.Second, Easing: ui.Bezier(.4, 0, .6, 1)}, gradual: true},
		"zero":     {how: ui.Transition{}},
		"negative": {how: ui.Transition{Duration: -time.Second, Delay: -time.Hour}},
		"reduced":  {how: ui.Transition{Duration: time.Second}, options: []uitest.Option{uitest.ReducedMotion()}},
	} {
		t.Run(name, func(t *testing.T) {
			try(t, func(r *trial) {
				var width float32 = 20
				r.show(func() ui.Child { return ui.Box(ui.Box().Name("bar").Size(width, 9).Apply(inRed).Transition(c.how)) }, c.options...)
				bar := r.FindName("bar")
				r.change(func() { width = 180 })
				midway := bar.Bounds().Width
				r.equal("whether it is gradual", midway > 20 && midway < 180, c.gradual)
				work := r.change(func() { width = 40 })
				if now := bar.Bounds().Width; c.gradual && (now <= 40 || now >= 180) || work.Renders != 1 {
					t.Errorf("turned back at %g it is at %g, after %+v", midway, now, work)
				}
				r.rests()
				r.equal("the last width", bar.Bounds().Width, 40)
			})
		})
	}
}

var spin = ui.NewKeyframes(ui.Keyframe{At: 1, Style: ui.Style{}.Rotate(360)})

func TestASpinnerCostsFramesOnlyWhileItIsSeen(t *testing.T) {
	try(t, func(r *trial) {
		var page ui.Ref
		r.show(func() ui.Child {
			spinner := ui.Box().Size(20, 20).Shrink(0).Apply(inRed).Animate(ui.Animation{Keyframes: spin, Duration: time.Second, Repeat: ui.Forever})
			return ui.Column(spinner, ui.Box().Height(900).Shrink(0)).ScrollY().Ref(&page)
		})
		work := r.Measure(func() { r.Advance(time.Second) })
		if work.Frames < 55 || work.PixelsDamaged > work.Frames*32*32 || work.Renders+work.Commits+work.NodesLaidOut != 0 {
			t.Errorf("a second of spinning cost %+v", work)
		}
		page.ScrollToEnd(ui.Smooth)
		r.rests()
	})
}

func TestAnimationsWithNoLengthLeaveTheDaemonAsleep(t *testing.T) {
	for _, a := range []ui.Animation{
		{Repeat: ui.Forever}, {Duration: -time.Second, Repeat: ui.Forever}, {Duration: time.Second, Delay: -time.Hour},
		{Duration: time.Second, Repeat: ui.Forever, Paused: true}, {Duration: time.Second, Repeat: 2.5, Alternate: true, Hold: true},
	} {
		try(t, func(r *trial) {
			a.Keyframes = spin
			r.show(func() ui.Child { return ui.Box(ui.Box().Size(20, 20).Apply(inRed).Animate(a)) })
			r.rests()
		})
	}
}
