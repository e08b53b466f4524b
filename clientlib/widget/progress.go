package widget

import (
	"cmp"
	"fmt"
	"math"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

// Progress is a bar that shows how much of some work is done.
type Progress struct {
	Label     string
	HideLabel bool
	// Value runs from 0 to 1.
	Value float64
	// Indeterminate says that the amount is unknown. The daemon then animates the bar.
	Indeterminate bool
	Tone          Tone
}

var sweeping = ui.Style{}.WidthPercent(40).CSS("translate", "75% 0").Animate(ui.Animation{
	Keyframes: ui.NewKeyframes(
		ui.Keyframe{At: 0, Style: ui.Style{}.CSS("translate", "0% 0")},
		ui.Keyframe{At: 1, Style: ui.Style{}.CSS("translate", "150% 0")},
	),
	Duration: time.Second, Easing: ui.EaseInOut, Repeat: ui.Forever, Alternate: true,
})

// Render implements [ui.Child].
func (p Progress) Render() ui.Child {
	color, _ := p.Tone.look()
	done := within(p.Value, 0, 1)
	// Finer steps would be less than a pixel, and would cost a frame each.
	part, percent := ui.Style{}.WidthPercent(float32(math.Round(done*1000)/10)), math.Floor(done*100+1e-9)
	amount := fmt.Sprintf("%.0f%%", percent)
	if p.Indeterminate {
		part, amount = sweeping, ""
	}
	bar := ui.Row(ui.Box().Apply(part).Radius(round).Background(color)).Height(6).MinWidth(64).Shrink(0).Radius(round).
		Background(theme.Pressed).Role(ui.RoleProgressBar).Label(p.Label).Is(ui.StateBusy, p.Indeterminate)
	if p.Indeterminate {
		bar = bar.CSS("direction", "ltr") // as the sweep's translation is
	} else {
		bar = bar.Range(percent, 0, 100, 0)
	}
	return ui.Column(reading(p.Label, p.HideLabel, amount), bar).Apply(stacked)
}

// Spinner says that work is going on. The daemon turns it, and the app sleeps.
type Spinner struct {
	// Label is for screen readers. The default is "Loading".
	Label string
	// Size is the side in logical pixels. The default is that of an icon.
	Size float32
}

var (
	arc      = icon.New("spinner", "M8 1.5A6.5 6.5 0 1 1 1.5 8")
	spinning = ui.Style{}.Animate(ui.Animation{
		Keyframes: ui.NewKeyframes(ui.Keyframe{At: 1, Style: ui.Style{}.Rotate(360)}),
		Duration:  900 * time.Millisecond, Easing: ui.Linear, Repeat: ui.Forever,
	})
)

// Render implements [ui.Child].
func (s Spinner) Render() ui.Child {
	size := cmp.Or(s.Size, icon.Size)
	return ui.Of(arc).Size(size, size).Color(theme.Accent).Stroke(size/8, ui.CurrentColor).Apply(spinning).
		Role(ui.RoleSpinner).Label(cmp.Or(s.Label, "Loading")).Is(ui.StateBusy, true)
}
