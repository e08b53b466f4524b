package property

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// equivalents pairs ways of writing a style with the plainest one.
var equivalents = map[string]string{
	"cursor: EW-RESIZE":              "cursor: col-resize",
	"transition: .2s":                "transition: all 200ms cubic-bezier(.25, .1, .25, 1) 0s",
	"transition: 0s 1s":              "transition: none",
	"transition: 1s step-start":      "transition: 1s steps(1, start)",
	"animation: a 0s infinite":       "animation: none",
	"animation: 1s, 'a' 1s steps(2)": "animation: a 1s steps(2, jump-end) 1 normal none running",

	" WIDTH :  12PX ":        "width: 12",
	"width: 9pt":             "width: 12",
	"width: .75rem":          "width: 12",
	"width: +1.2e1px":        "width: 12",
	"width: 1em; font: 12 a": "width: 12; font-size: 12; font-family: a",
	"margin: 1 auto -3%":     "margin-top: 1; margin-right: auto; margin-bottom: -3%; margin-left: auto",
	"padding: 1 2":           "padding-block: 1; padding-inline: 2",
	"inset: 1 2 3 4":         "top: 1; right: 2; bottom: 3; left: 4",
	"gap: 1 2%":              "row-gap: 1; column-gap: 2%",
	"overflow-x: hidden":     "overflow: hidden auto",
	"overflow: clip scroll":  "overflow-x: hidden; overflow-y: scroll",
	"aspect-ratio: 3/2":      "aspect-ratio: 1.5",
	"aspect-ratio: 1 / 0":    "aspect-ratio: auto",
	"opacity: 150%":          "opacity: 1",

	"flex: 2":                               "flex-grow: 2; flex-basis: 0%",
	"flex: none":                            "flex-shrink: 0",
	"flex: auto":                            "flex-grow: 1",
	"flex: 30px":                            "flex-grow: 1; flex-basis: 30",
	"flex: 2 3 40":                          "flex-grow: 2; flex-shrink: 3; flex-basis: 40",
	"flex-flow: WRAP column":                "flex-wrap: wrap; flex-direction: column",
	"place-items: center":                   "align-items: center; justify-items: center",
	"place-content: safe  end space-around": "align-content: safe end; justify-content: space-around",
	"place-self: last baseline unsafe left": "align-self: last baseline; justify-self: left",

	"grid-area: main":                "grid-row: main / main; grid-column: main / main",
	"grid-area: 1/a/span 2":          "grid-row-start: 1; grid-column-start: a; grid-row-end: span 2; grid-column-end: a",
	"grid-row: 2":                    "grid-row-start: 2",
	"grid-template: 1fr/2em 3":       "grid-template-rows: 1fr; grid-template-columns: 32 3",
	`grid-template: "a" 9 'b' / 1fr`: `grid-template-areas: "a" "b"; grid-template-rows: 9 auto; grid-template-columns: 1fr`,

	"border: red solid 2px":          "border-width: 2; border-color: red",
	"border-top: solid":              "border-top-width: 3",
	"border: 1 red; border: none":    "border-style: solid",
	"border-radius: 1 50%":           "border-radius: 1 50% 1 50%",
	"outline: thin solid blue":       "outline-width: 1; outline-color: #00f",
	"text-decoration: underline red": "text-decoration-line: underline; text-decoration-color: red",

	"background: linear-gradient(red, tan), blue":           "background-color: blue; background-image: linear-gradient(180deg, red, tan)",
	"background: Linear-Gradient( to LEFT , red 1 2, tan )": "background: linear-gradient(.75turn, red 1px, red 2px, tan)",
	"font: italic 600 13px/1.4 'Noto Sans', serif":          "font-style: italic; font-weight: 600; font-size: 13; line-height: 1.4; font-family: Noto  Sans,serif",
	"font: bold 14 Source Sans 3":                           `font-weight: 700; font-size: 14; font-family: "Source Sans 3"`,
	"transform: translateY(1em) scaleX(200%)":               "transform: translate(0, 16px) scale(2, 1)",
	"transform-origin: top right":                           "transform-origin: 100% 0%",
	"transform-origin: bottom":                              "transform-origin: 50% 100%",

	"color: RebeccaPurple":             "color: #663399",
	"color: #F008":                     "color: #ff000088",
	"color: RGBA( 255 , 0 , 0 , .5 )":  "color: #ff000080",
	"color: rgb(100% 0% 0%/50%)":       "color: #ff000080",
	"color: hsl(120deg, 100%, 50%)":    "color: lime",
	"color: hwb(240 0% 0%)":            "color: blue",
	"color: oklch(62.8% 0.2577 29.23)": "color: red",
	"color: rgb(300 -1 0)":             "color: red",
	"fill: none; stroke: CurrentColor": "fill: transparent; stroke: currentcolor",
	"padding: 3; padding: unset":       "padding: 0",
}

func TestEquivalentSpellings(t *testing.T) {
	for written, plain := range equivalents {
		if diff := cmp.Diff(Compute(declare(t, plain), 0, nil), Compute(declare(t, written), 0, nil)); diff != "" {
			t.Errorf("%s differs from %s:\n%s", written, plain, diff)
		}
	}
}

const compoundCSS = `font-size: 10; font-family: "Noto Sans" , serif; font-feature-settings: "ss01", 'liga' off, "cv01" 2;
	font-variant-numeric: slashed-zero tabular-nums; color: var(--Ink, #102030); z-index: 99999999999;
	width: 1e99px; align-self: safe center; grid-auto-flow: dense column; grid-row: 2 span a / -1;
	grid-template-columns: [a b] 1fr fit-content(2em) repeat(2, [c] minmax(min-content, 10%)) [d];
	grid-template-rows: repeat(auto-fit, 5); grid-auto-rows: auto 3; grid-template-areas: "a a ." "a a b";
	box-shadow: 1 2, inset red 0 -1em 3 -4; background: linear-gradient(to top right, red, blue 50%);
	translate: 1em 5%; scale: 2 50%; rotate: -.25turn; transform: rotate(3deg) translate(1px)`

func TestCompoundValues(t *testing.T) {
	px := style.Px
	want := style.Default()
	want.Text.Font = style.Font{Family: "Noto Sans,serif", Size: 10, Weight: 400, Features: "ss01=1,liga=0,cv01=2", Numeric: style.SlashedZero | style.TabularNums}
	want.Text.Color = style.Color{R: 0x10, G: 0x20, B: 0x30, A: 0xff, Token: "Ink"}
	box, paint := &want.Layout, &want.Paint
	box.Width, box.AlignSelf, box.GridAutoFlow = px(math.MaxFloat32), style.AlignCenter|style.AlignSafe, style.FlowColumnDense
	box.GridRowStart, box.GridRowEnd = style.GridLine{Index: 2, Span: true, Name: "a"}, style.GridLine{Index: -1}
	box.GridTemplateColumns = style.Template{
		{Repeat: 1, Tracks: []style.Track{{Max: style.Fr(1)}, {Max: px(20), FitContent: true}}, Names: [][]string{{"a", "b"}, nil, nil}},
		{Repeat: 2, Tracks: []style.Track{{Min: style.MinContent, Max: style.Percent(10)}}, Names: [][]string{{"c"}, nil}},
		{Repeat: 1, Names: [][]string{{"d"}}},
	}
	box.GridTemplateRows = style.Template{{Repeat: style.AutoFit, Tracks: []style.Track{{Min: px(5), Max: px(5)}}}}
	box.GridAutoRows = []style.Track{{}, {Min: px(3), Max: px(3)}}
	box.GridTemplateAreas = style.Areas{Rows: 2, Columns: 3, Named: []style.Area{
		{Name: "a", RowStart: 1, RowEnd: 3, ColumnStart: 1, ColumnEnd: 3}, {Name: "b", RowStart: 2, RowEnd: 3, ColumnStart: 3, ColumnEnd: 4},
	}}
	red := style.RGB(0xff0000)
	paint.ZIndex = style.ZIndex{Level: math.MaxInt32, Set: true}
	paint.Shadows = []style.Shadow{{X: 1, Y: 2, Color: style.CurrentColor}, {Y: -10, Blur: 3, Spread: -4, Color: red, Inset: true}}
	paint.Gradient = style.Gradient{Angle: 45, ToCorner: true, Stops: []style.Stop{{Color: red}, {Color: style.RGB(0xff), Position: style.Percent(50)}}}
	paint.Translate, paint.Scale, paint.Rotate = style.Offset{X: px(10), Y: style.Percent(5)}, geom.Vec{X: 2, Y: 0.5}, -90
	paint.Transform = []style.Transform{{Kind: style.TransformRotate, Rotate: 3}, {Translate: style.Offset{X: px(1), Y: px(0)}}}

	if diff := cmp.Diff(want, Compute(declare(t, compoundCSS), 0, nil)); diff != "" {
		t.Error(diff)
	}
}

var mistakes = map[string]string{
	"cursor: grab":                         `"grab" is valid CSS but`,
	"transition-duration: 1s":              "is valid CSS but",
	"transition: opacty 1s":                `transition: unknown property "opacty"; did you mean "opacity"?`,
	"transition: display 1s":               `"display" cannot be animated`,
	"transition: opacity 200":              "a time in s or ms",
	"transition: top left 1s":              "commas separate transitions",
	"transition: -1s":                      `the duration "-1s" is negative`,
	"transition: 1s 1e30s":                 "longer than a day",
	"transition: 1s sprin(1, 1)":           `did you mean "spring"?`,
	"transition: 1s spring(170, 26)":       "follows from its physics",
	"transition: spring(170, 0)":           "spring(): 0 is outside the range",
	"transition: spring(170, .01)":         "over a minute",
	"transition: 1s steps(1, jump-none)":   "outside the range 2 to",
	"transition: 1s cubic-bezier(2,0,0,0)": "outside the range 0 to 1",
	"animation: a 1s -1":                   "the iteration count: -1 is negative",
	"animation: a 1s infinte":              "expected one name",

	"pading: 1":                        `unknown property "pading"; did you mean "padding"?`,
	"backgroundColor: red":             `did you mean "background-color"?`,
	"float: left":                      `property "float" is valid CSS but is not supported`,
	"flex-direction: colum":            `flex-direction: unknown keyword "colum"; did you mean "column"?`,
	"text-align: middle":               "expected one of start, end, left, right, center",
	"width: auot":                      `did you mean "auto"?`,
	"width: 3pz":                       `did you mean "pt"?`,
	"width: 10 px":                     `expected one value, found "10 px"`,
	"width: ":                          "the value is empty",
	"width: nan":                       `unknown keyword "nan"`,
	"width: 0x10":                      `found "0x10"`,
	"width: calc(1px + 2%)":            "calc() is valid CSS but is not supported",
	"width: 10vw":                      "the unit vw is valid CSS but",
	"width: var(--w)":                  "for colours only",
	"width: 1px !important":            "!important is valid CSS but",
	"display: block":                   `"block" is valid CSS but is not supported; use one of flex, grid, none`,
	"border: 1px dashed red":           `"dashed" is valid CSS but`,
	"border: 1px solid rde":            `unknown colour "rde"; did you mean "red"?`,
	"border-radius: 1 / 2":             "a second radius after / is valid CSS but",
	"background: radial-gradient(red)": "radial-gradient() is valid CSS but",
	"background: linear-gradient(red)": "2 to 64 colour stops",
	"padding: 1 2 3 4 5":               "expected 1 to 4 values",
	"padding: 1 -2":                    "padding: -2 is negative",
	"color: ff0000":                    `did you mean "#ff0000"?`,
	"color: #12":                       `expected a colour, found "#12"`,
	"color: rgb(nan 0 0)":              "expected a colour",
	"color: rgb(1, 2":                  "a closing ) is missing",
	"color: var(ink)":                  "a name such as --accent",
	"box-shadow: 1 2 -3":               "-3 is negative",
	"box-shadow: 1 2,":                 `a value is missing beside ","`,
	"transform: skew(3deg)":            "skew() is valid CSS but",
	"transform: rotat(3deg)":           `did you mean "rotate"?`,
	"font: Inter":                      "expected [italic] [weight] size",
	"grid-row: span":                   "span needs a positive count",
	"grid-row: 1/2/3":                  "more than 2 values",
	`grid-template-areas: "a b" "b a"`: `area "a" is not a rectangle`,
	`grid-template-areas: "a b" "c"`:   "row 2 has 1 cells, but the first has 2",

	"grid-template-rows: repeat(auto-fill, 1fr)": "every track needs a fixed minimum or maximum",
	"grid-template-rows: repeat(0, 1fr)":         "a positive count",
	"grid-template-rows: minmax(1fr, 2fr)":       "the unit fr is not allowed",
}

func TestMistakesAreExplained(t *testing.T) {
	for css, want := range mistakes {
		name, value, _ := strings.Cut(css, ":")
		if _, err := Parse(name, value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", css, err, want)
		}
	}
}

func TestResettingLonghandsUndoesAShorthand(t *testing.T) {
	ids, err := Longhands("Border")
	if err != nil {
		t.Fatal(err)
	}
	d := declare(t, "border: 1px solid red")
	for _, id := range ids {
		d = with(t, d, Declaration{Property: id})
	}
	if left := d.ChangesFrom(Declared{}); left != nil {
		t.Errorf("%v remain", left)
	}
}
