package clientlib

import (
	"reflect"
	"strings"
	"testing"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

func computed(t *testing.T, s Style) style.Style {
	t.Helper()
	r := s.rule.resolve()
	if r.err != nil {
		t.Fatal(r.err)
	}
	return property.Compute(r.declared, 0, nil)
}

func TestEveryMethodMeansItsCSS(t *testing.T) {
	var s Style
	red := RGB(0xff0000)
	for css, got := range map[string]Style{
		"width:1px;height:2px;min-width:3px;min-height:4px":                 s.Size(1, 2).MinWidth(3).MinHeight(4),
		"width:1%;height:2%;max-width:3px;max-height:4px":                   s.WidthPercent(1).HeightPercent(2).MaxWidth(3).MaxHeight(4),
		"padding:1px;margin:2px;gap:3px;aspect-ratio:2":                     s.Padding(1).Margin(2).Gap(3).AspectRatio(2),
		"padding:1px 2px;margin:3px 4px;gap:5px 6px":                        s.PaddingY(1).PaddingX(2).MarginY(3).MarginX(4).RowGap(5).ColumnGap(6),
		"padding:1px 2px 3px 4px":                                           s.PaddingTop(1).PaddingRight(2).PaddingBottom(3).PaddingLeft(4),
		"margin:1px 2px 3px 4px":                                            s.MarginTop(1).MarginRight(2).MarginBottom(3).MarginLeft(4),
		"position:absolute;inset:1px 2px 3px 4px":                           s.Absolute().Top(1).Right(2).Bottom(3).Left(4),
		"inset:1px;overflow:hidden;direction:rtl;order:-2":                  s.Inset(1).Clip().Direction(style.RTL).Order(-2),
		"flex:2 3 4px;flex-flow:column wrap":                                Column().Grow(2).Shrink(3).Basis(4).Wrap(),
		"flex:2 1 0px;min-width:0;min-height:0":                             s.Flex(2),
		"align-items:center;justify-content:center":                         s.Center(),
		"align-self:end;align-content:space-between":                        s.AlignSelf(End).AlignContent(SpaceBetween),
		"display:grid;grid-template-columns:1fr 2px;grid-template-rows:3px": Grid().Columns("1fr 2px").Rows("3px"),
		"grid-column:1 / span 2;grid-row:3":                                 s.GridColumn("1 / span 2").GridRow("3"),
		"color:red;font-family:Inter;font-size:9px;font-weight:bold":        s.Color(red).FontFamily("Inter").FontSize(9).Bold(),
		"font-style:italic;font-variant-numeric:tabular-nums":               s.Italic().TabularNums(),
		"letter-spacing:1px;line-height:1.5;text-align:right;line-clamp:2":  s.LetterSpacing(1).LineHeight(1.5).TextAlign(TextRight).LineClamp(2),
		"white-space:pre;overflow:hidden;text-overflow:ellipsis":            s.Ellipsis(),
		"text-decoration-line:underline":                                    s.Underline(),
		"text-decoration-line:line-through":                                 s.LineThrough(),
		"background-color:var(--x);border:1px solid red;border-radius:2px":  s.Background(Token("x")).Border(1, red).Radius(2),
		"border-width:1px 2px 3px 4px;border-color:red":                     s.BorderTop(1, red).BorderRight(2, red).BorderBottom(3, red).BorderLeft(4, red),
		"outline:2px solid red;box-shadow:0 1px red;opacity:0.5;z-index:3":  s.Outline(2, red).Shadow("0 1px red").Opacity(0.5).ZIndex(3),
		"background-image:linear-gradient(red, blue);visibility:hidden":     s.Gradient("linear-gradient(red, blue)").Invisible(),
		"translate:1px 2px;rotate:3deg;scale:4;object-fit:cover":            s.Translate(1, 2).Rotate(3).Scale(4).Fit(FitCover),
		"fill:red;stroke:red;stroke-width:2px":                              s.Fill(red).Stroke(2, red),
		"stroke-linecap:round;stroke-linejoin:round":                        s.RoundStroke(),
		"width:2px;height:3px":                                              s.Width(1).Apply(s.Size(2, 2)).Height(3).ApplyIf(false, s.Width(4)),
	} {
		want := s
		for declaration := range strings.SplitSeq(css, ";") {
			name, value, _ := strings.Cut(declaration, ":")
			want = want.CSS(name, value)
		}
		if !reflect.DeepEqual(computed(t, got), computed(t, want)) {
			t.Errorf("the methods do not give %s", css)
		}
	}
}

func TestAnInvalidSettingIsLeftOutAndReported(t *testing.T) {
	bad := Style{}.Width(1).CSS("pading", "1px").Height(-1).Gap(2)
	want := Style{}.Width(1).Gap(2).rule.resolve()
	for _, s := range []Style{bad, Style{}.Gap(9).Apply(bad)} {
		if got := s.rule.resolve(); got.identity != want.identity || got.err == nil || !strings.Contains(got.err.Error(), "pading") {
			t.Errorf("got %+v, %v", got.declared, got.err)
		}
	}
}

func TestStateStyles(t *testing.T) {
	got := Box().Hover(Style{}.Opacity(0.5)).Pressed(Style{}.Opacity(0.25)).rule.resolve()
	want := Box().Declare(
		property.Declaration{State: style.Pressed, Property: property.Opacity, Value: property.Number(0.25)},
		property.Declaration{State: style.Hover, Property: property.Opacity, Value: property.Number(0.5)},
	).rule.resolve()
	if got.identity != want.identity || got.declared.States() != style.Hover|style.Pressed {
		t.Errorf("got %+v, want %+v", got.declared, want.declared)
	}
}

func TestStylingAgainAllocatesNothing(t *testing.T) {
	card := Style{}.Radius(4)
	var e Element
	if n := testing.AllocsPerRun(10, func() {
		e = Text("a").Padding(8).Color(Token("ink")).CSS("margin", "1px 2px").Apply(card).Hover(card).Translate(1, 2)
	}); n > 0 || e.rule == nil {
		t.Errorf("%v allocations", n)
	}
}

func TestAStoredStyleThatKeepsChangingStaysSmall(t *testing.T) {
	s := Style{}.Height(7)
	for i := range 5000 {
		s = s.Width(float32(i))
	}
	if s.rule.size() > maxRuleLength || s.rule.resolve().identity != (Style{}).Size(4999, 7).rule.resolve().identity {
		t.Errorf("a chain of %d gives %+v", s.rule.size(), s.rule.resolve().declared)
	}
}

func TestDeclarationsAreOneLinkThatOwnsThem(t *testing.T) {
	list := []property.Declaration{{Property: property.Width, Value: property.Number(3)}, {Property: property.Height, Value: property.Number(4)}}
	first, again := Style{}.Declare(list...), Style{}.Declare(list...)
	list[1].Value = property.Number(5)
	if first.rule != again.rule || first.rule.size() != 1 {
		t.Errorf("they are %d links, and shared: %v", first.rule.size(), first.rule == again.rule)
	}
	if a, b := computed(t, first).Layout.Height, computed(t, Style{}.Declare(list...)).Layout.Height; a != style.Px(4) || b != style.Px(5) {
		t.Errorf("the heights are %v and %v", a, b)
	}
}
