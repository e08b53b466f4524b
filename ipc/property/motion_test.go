package property

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/compositord/compositord/layout/style"
)

func TestMotionValues(t *testing.T) {
	set := func(ids ...ID) (p style.Properties) {
		for _, id := range ids {
			p.Add(uint8(id))
		}
		return p
	}
	spring := style.Easing{Kind: style.EaseSpring, Spring: style.Spring{Stiffness: 170, Damping: 26, Mass: 1}}
	steps := style.Easing{Kind: style.EaseSteps, Steps: style.Steps{Count: 8, JumpsAtStart: true, JumpsAtEnd: true}}
	want := style.Motion{
		Transitions: []style.Transition{
			{Properties: set(BackgroundColor), Timing: style.Timing{Duration: 150 * time.Millisecond, Easing: easings["ease"]}},
			{Properties: set(Top, Right, Bottom, Left), Timing: style.Timing{Delay: -50 * time.Millisecond, Easing: spring}},
		},
		Animations: []style.Animation{
			{Name: "Spin", Timing: style.Timing{Duration: time.Second, Easing: steps}, Iterations: style.Forever, Reverse: true},
			{
				Name: "both", Timing: style.Timing{Duration: 300 * time.Millisecond, Delay: 2 * time.Second},
				Iterations: 2.5, Alternate: true, FillsForwards: true, FillsBackwards: true, Paused: true,
			},
		},
	}
	got := Compute(declare(t, `transition: background 150ms, auto spring(170, 26) inset -50ms;
		animation: Spin 1s steps(8, jump-both) infinite reverse, .3s 2s 2.5 linear alternate both paused both`), 0, nil)
	if diff := cmp.Diff(want, got.Motion); diff != "" || !got.Motion.Any() {
		t.Error(diff)
	}
}

func TestAnimatedProperties(t *testing.T) {
	all := slices.Collect(Animated())
	for id, want := range map[ID]bool{
		TextColor: true, Fill: true, Opacity: true, Scale: true, Transform: true, BoxShadow: true, FlexGrow: true, MaxWidth: true,
		FontSize: false, LetterSpacing: false, AspectRatio: false, ZIndex: false, Display: false, CaretColor: false, Transition: false,
	} {
		if id.Animates() != want || slices.Contains(all, id) != want {
			t.Errorf("whether %v animates should be %v", id, want)
		}
	}
	got := []float32{Opacity.Clamp(1.5), Opacity.Clamp(-1), Width.Clamp(-1), MarginTop.Clamp(-1), FlexGrow.Clamp(-1)}
	if want := []float32{1, 0, 0, -1, 0}; !slices.Equal(got, want) {
		t.Errorf("clamped to %v, want %v", got, want)
	}
}

func TestOverlaySetsOnlyWhatAnimates(t *testing.T) {
	parent, got := Compute(declare(t, "opacity: .5"), 0, nil), Compute(declare(t, "font-size: 10; height: 3"), 0, nil)
	frame := with(t, declare(t, "font-size: 99; width: 2em; opacity: inherit"), parseAll(t, "height: 7", style.Hover)...)
	frame.Overlay(&got, &parent)
	if diff := cmp.Diff(Compute(declare(t, "font-size: 10; height: 3; width: 20; opacity: .5"), 0, nil), got); diff != "" {
		t.Error(diff)
	}
	if ids := slices.Collect(frame.Properties()); !slices.Equal(ids, []ID{FontSize, Width, Opacity}) {
		t.Errorf("it declares %v", ids)
	}
}
