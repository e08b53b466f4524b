package theme_test

import (
	"fmt"
	"math"
	"testing"
	"testing/synctest"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/uitest"
)

// layers are colours from the bottom up.
type layers []ui.Color

func resolve(c ui.Color, dark bool) ui.Color {
	all := ui.Theme{}.Complete()
	for c.Token != "" {
		token := all[c.Token]
		if c = token.Light; dark {
			c = token.Dark
		}
	}
	return c
}

// luminance follows the definition of relative luminance in WCAG 2.2.
func (l layers) luminance(dark bool) (sum float64) {
	var seen [3]float64
	for _, c := range l {
		c = resolve(c, dark)
		for i, channel := range [...]uint8{c.R, c.G, c.B} {
			seen[i] += (float64(channel)/255 - seen[i]) * float64(c.A) / 255
		}
	}
	for i, weight := range [...]float64{0.2126, 0.7152, 0.0722} {
		if seen[i] <= 0.04045 {
			sum += weight * seen[i] / 12.92
		} else {
			sum += weight * math.Pow((seen[i]+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func contrast(ink ui.Color, on layers, dark bool) float64 {
	a, b := layers{ink}.luminance(dark), on.luminance(dark)
	return (max(a, b) + 0.05) / (min(a, b) + 0.05)
}

func TestContrastIsComputedAsWCAGDoes(t *testing.T) {
	for ink, want := range map[uint32]float64{0x000000: 21, 0x767676: 4.54, 0x0000ff: 8.59} {
		if got := contrast(ui.RGB(ink), layers{ui.RGB(0xffffff)}, false); math.Abs(got-want) > 0.005 {
			t.Errorf("#%06x on white is %.3f, want %g", ink, got, want)
		}
	}
}

func TestContrastMeetsWCAGAA(t *testing.T) {
	const text, graphics = 4.5, 3
	check := func(least float64, ink ui.Color, on ...ui.Color) {
		for _, dark := range []bool{false, true} {
			if got := contrast(ink, on, dark); got < least {
				t.Errorf("%s on %v is %.2f, under %g (dark: %t)", ink.Token, on, got, least, dark)
			}
		}
	}
	fills := []ui.Color{theme.Accent, theme.Success, theme.Warning, theme.Danger}
	for _, surface := range []ui.Color{theme.Background, theme.Sunken, theme.Surface, theme.Raised} {
		for _, ink := range append(fills, theme.Text, theme.Muted) {
			check(text, ink, surface)
			check(text, ink, surface, theme.Hover)
			check(text, ink, surface, theme.Pressed)
			check(text, ink, surface, theme.Selected)
			check(text, ink, theme.Control)
		}
		check(text, theme.Text, surface, theme.Highlight)
		check(text, theme.Text, surface, theme.Selected, theme.Pressed)
		check(graphics, theme.Outline, surface)
		check(graphics, theme.Focus, surface, theme.Selected)
		check(graphics, theme.Accent, surface, theme.Pressed) // a bar on its track
		for i := range 5 {
			check(graphics, theme.Series(i), surface)
		}
	}
	for _, fill := range fills {
		for _, tint := range []ui.Color{ui.Transparent, theme.Hover, theme.Pressed} {
			check(text, theme.OnAccent, fill, tint)
		}
	}
	for _, ink := range append(fills, theme.Text, theme.Muted) { // in a selected row under the pointer
		check(text, ink, theme.Surface, theme.Selected, theme.Hover)
	}
	check(text, theme.Text, theme.Control, theme.Pressed)
	check(text, theme.Background, theme.Text)      // a tooltip
	check(graphics, theme.OnAccent, theme.Outline) // the knob of a switch that is off
}

var brand = ui.NewToken("brand", ui.RGB(0x110000), ui.RGB(0xffeeee))

type swatches struct{ ui.Base }

func (*swatches) Render() ui.Child {
	swatch := func(c ui.Color) ui.Child { return ui.Box().Width(10).Background(c) }
	return ui.Row(swatch(brand), swatch(theme.Focus)).Apply(theme.Page)
}

func TestASwitchOfThemeRendersNoView(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, &swatches{}, uitest.Size(30, 10))
		configure := func(change func(*ui.Window)) func() { return func() { h.Surface().Configure(change) } }
		const light, dark = "110000 1f57cc f7f7f9 ", "ffeeee 8ab4ff 1b1c20 "
		for _, step := range []struct {
			what string
			do   func()
			want string
		}{
			{"at first", func() {}, light},
			{"the desktop turns dark", func() { h.SetScheme(ui.SchemeDark) }, dark},
			{"the window insists on light", configure(func(w *ui.Window) { w.Scheme = ui.SchemeLight }), light},
			{"another accent", configure(func(w *ui.Window) { w.Theme["accent"] = ui.ThemeColor{Light: ui.RGB(0x008000)} }), "110000 008000 f7f7f9 "},
			{"the defaults again", configure(func(w *ui.Window) { w.Theme, w.Scheme = nil, ui.SchemeSystem }), dark},
		} {
			work, got := h.Measure(step.do), ""
			for _, x := range []int{5, 15, 25} {
				c := h.Screenshot().RGBAAt(x, 5)
				got += fmt.Sprintf("%02x%02x%02x ", c.R, c.G, c.B)
			}
			if got != step.want || work.Renders != 0 || work.NodesLaidOut != 0 {
				t.Errorf("%s: the colours are %s, want %s; it cost %+v", step.what, got, step.want, work)
			}
		}
	})
}

func Example() {
	gain := ui.NewToken("gain", ui.RGB(0x11693b), ui.RGB(0x62d49a)) // in a package's variable

	_ = ui.Column(
		ui.Text("Today").Apply(theme.Caption).Color(theme.Muted),
		ui.Text("+4.2%").Apply(theme.Title).Color(gain),
	).Apply(theme.Card).Padding(theme.Roomy)
}
