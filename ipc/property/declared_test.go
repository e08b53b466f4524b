package property

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout/style"
)

// parseAll reads "name: value; name: value".
func parseAll(tb testing.TB, css string, state style.State) (all []Declaration) {
	tb.Helper()
	for declaration := range strings.SplitSeq(css, ";") {
		name, value, _ := strings.Cut(declaration, ":")
		declarations, err := Parse(name, value)
		if err != nil {
			tb.Fatalf("%s: %v", declaration, err)
		}
		all = append(all, declarations...)
	}
	for i := range all {
		all[i].State = state
	}
	return all
}

func with(tb testing.TB, d Declared, changes ...Declaration) Declared {
	tb.Helper()
	d, err := d.With(changes)
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

func declare(tb testing.TB, css string) Declared {
	tb.Helper()
	return with(tb, Declared{}, parseAll(tb, css, 0)...)
}

func TestLaterChangesWinAndZeroResets(t *testing.T) {
	base := declare(t, "width: 1; height: 2")
	next := with(t, base, Declaration{0, Width, Number(5)}, Declaration{0, Width, Integer(7)}, Declaration{0, Height, Value{}}, Declaration{0, Top, Value{}})

	want := []Declaration{{0, Width, Length(style.Px(7))}, {0, Height, Value{}}}
	if got := next.ChangesFrom(base); !slices.Equal(got, want) {
		t.Errorf("changes are %v", got)
	}
	if got := Compute(base, 0, nil).Layout; got.Width != style.Px(1) || got.Height != style.Px(2) {
		t.Errorf("the base changed to %v by %v", got.Width, got.Height)
	}
}

func TestLaterStatesWin(t *testing.T) {
	d := with(t, Declared{}, slices.Concat(
		parseAll(t, "width: 3; background: red", style.Pressed),
		parseAll(t, "width: 2; font-size: 2em", style.Hover),
		parseAll(t, "width: 1; height: 1em; font-size: 3em; background: linear-gradient(red, blue)", 0))...)
	if d.States() != style.Hover|style.Pressed {
		t.Errorf("states are %b", d.States())
	}
	for states, want := range map[style.State][3]float32{
		0: {1, 48, 2}, style.Focus: {1, 48, 2}, style.Hover: {2, 32, 2}, style.Hover | style.Pressed: {3, 32, 0},
	} {
		s := Compute(d, states, nil)
		if got := [3]float32{s.Layout.Width.Value, s.Layout.Height.Value, float32(len(s.Paint.Gradient.Stops))}; got != want {
			t.Errorf("in states %b, width, height and stops are %v, want %v", states, got, want)
		}
	}
}

func TestInheritance(t *testing.T) {
	parent := Compute(declare(t, "font-size: 20; line-height: 1.5; color: var(--ink); width: 2em; opacity: .5; stroke: currentcolor"), 0, nil)
	child := Compute(declare(t, "font-size: 50%; color: currentcolor; width: inherit; padding: 2em"), 0, &parent)
	want := Compute(declare(t, "font-size: 10; line-height: 1.5; color: var(--ink); width: 40; padding: 20; stroke: currentcolor"), 0, nil)
	if effect := Compare(&child, &want); effect != 0 || child.Text.Font.LineHeight != style.Em(1.5) {
		t.Errorf("the child differs by %b: %+v", effect, child)
	}
	for _, height := range []string{"1.5em", "150%"} {
		parent = Compute(declare(t, "font-size: 20; line-height: "+height), 0, nil)
		if got := Compute(declare(t, "font-size: 10"), 0, &parent).Text.Font.LineHeight; got != style.Px(30) {
			t.Errorf("line-height: %s inherits as %v", height, got)
		}
	}
}

func TestOpacityAndTransformsRepaintNothing(t *testing.T) {
	s := Compute(declare(t, "opacity: .5; translate: 1; rotate: 2; scale: 3; transform: scale(2); transform-origin: top"), 0, nil)
	if got := Compare(&defaults, &s); got != AffectsTransform {
		t.Errorf("effects are %b", got)
	}
}

func TestBadBinaryValuesAreRefusedByName(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for want, d := range map[string]Declaration{
		"property 0: no property":                      {0, 0, Number(1)},
		"property 250: no property":                    {0, 250, Value{}},
		"width: state 0x3 is not a single":             {3, Width, Number(1)},
		"width: state 0x80 is not a single":            {128, Width, Number(1)},
		"width: NaN is not a finite":                   {0, Width, Number(nan)},
		"translate: +Inf is not a finite":              {0, Translate, Pair(style.Px(1), style.Px(inf))},
		"opacity: NaN":                                 {0, Opacity, Number(nan)},
		"scale: NaN":                                   {0, Scale, Number(nan)},
		"padding-top: -1 is negative":                  {0, PaddingTop, Length(style.Px(-1))},
		"padding-top: unit 0 is not allowed":           {0, PaddingTop, Length(style.Auto)},
		"width: the unit fr":                           {0, Width, Length(style.Fr(1))},
		"width: unit 9":                                {0, Width, Length(style.Content)},
		"border-top-width: a percentage":               {0, BorderTopWidth, Length(style.Percent(1))},
		"width: a colour is the wrong kind":            {0, Width, Color(style.RGB(1))},
		"box-shadow: a number is the wrong kind":       {0, BoxShadow, Number(1)},
		"display: 3 is not the code":                   {0, Display, Keyword(uint8(3))},
		"align-items: 14 is not the code":              {0, AlignItems, Keyword(style.AlignSpaceBetween)},
		"font-variant-numeric: 3 is not the code":      {0, FontVariantNumeric, Keyword(style.TabularNums | style.ProportionalNums)},
		"font-weight: 0 is outside":                    {0, FontWeight, Number(0)},
		"order: expected an integer":                   {0, Order, Number(1.5)},
		"grid-row-end: there is no line 0":             {0, GridRowEnd, Integer(0)},
		"color: a token's name is 200 bytes":           {0, TextColor, Color(style.Token(strings.Repeat("a", 200)))},
		`color: token "a\x1bb" has more than`:          {0, TextColor, Color(style.Token("a\x1bb"))},
		"font-family: the value is 270000 bytes":       {0, FontFamily, CSS(strings.Repeat("a", 270000))},
		"font-family: the value is not valid UTF-8":    {0, FontFamily, CSS("\xff")},
		"box-shadow: more than 16 values are separate": {0, BoxShadow, CSS(strings.Repeat("1 1,", 16) + "1 1")},
	} {
		if _, err := (Declared{}).With([]Declaration{d}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBuildingAndWritingAllocatesNothing(t *testing.T) {
	buffer := make([]byte, 0, 256)
	allocations := testing.AllocsPerRun(10, func() {
		out := AppendDeclaration(buffer, Declaration{0, Width, Length(style.Px(3))})
		out = AppendDeclaration(out, Declaration{0, TextColor, Color(style.Token("ink"))})
		AppendDeclaration(out, Declaration{style.Hover, Display, Keyword(style.DisplayGrid)})
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

const rowCSS = "padding: 4 8; gap: 8; align-items: center; background: #123; font-size: 13; border-radius: 6"

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		parseAll(b, rowCSS, 0)
	}
}

func BenchmarkWith(b *testing.B) {
	changes := parseAll(b, rowCSS, 0)
	for b.Loop() {
		with(b, Declared{}, changes...)
	}
}

func BenchmarkCompute(b *testing.B) {
	d, parent := declare(b, rowCSS), style.Default()
	for b.Loop() {
		Compute(d, 0, &parent)
	}
}

func BenchmarkCompare(b *testing.B) {
	one, other := style.Default(), style.Default()
	for b.Loop() {
		Compare(&one, &other)
	}
}

func TestComputingAllocatesNothing(t *testing.T) {
	d, err := Declared{}.With(parseAll(t, rowCSS, 0))
	if n := testing.AllocsPerRun(100, func() { Compute(d, 0, nil) }); n != 0 || err != nil {
		t.Errorf("%v allocations (%v)", n, err)
	}
}
