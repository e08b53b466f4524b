package scene_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// dice draws the values of random scenes.
type dice struct{ *rand.Rand }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

// px returns a length that is often fractional.
func (d dice) px(low, high int) string {
	return fmt.Sprintf("%gpx", float64(low+d.IntN(high-low+1))+oneOf(d, 0, 0, 0.3, 0.5))
}

func (d dice) length() string {
	return oneOf(d, d.px(4, 60), d.px(20, 160), "50%", "33%", "100%", "auto")
}

func (d dice) color() string {
	return oneOf(d, fmt.Sprintf("#%06x", d.IntN(1<<24)), fmt.Sprintf("#%06x%02x", d.IntN(1<<24), 40+d.IntN(200)), "var(--a)", "var(--b, teal)", "currentcolor")
}

func (d dice) text() string {
	words := make([]string, d.IntN(oneOf(d, 3, 3, 8, 40)))
	for i := range words {
		words[i] = oneOf(d, "fjord", "WAVE", "office", "12.50", "j", "Ågé", "a\nb", "\t", "שלום", "مرحبا", "नमस्ते", "😀", "unbreakablylongword")
	}
	return strings.Join(words, " ")
}

// rules holds a generator for every property, and the percentage of styles that use it.
var rules = []struct {
	percent int
	draw    func(d dice) string
}{
	{45, func(d dice) string { return "flex-direction:" + oneOf(d, "column", "column", "row-reverse") }},
	{20, func(d dice) string { return "flex-wrap:wrap" }},
	{8, func(d dice) string {
		return "display:grid;grid-template-columns:" + oneOf(d, "1fr 2fr", "repeat(auto-fill, 40px)", "auto auto auto")
	}},
	{2, func(d dice) string { return "display:none" }},
	{35, func(d dice) string { return "width:" + d.length() }},
	{35, func(d dice) string { return "height:" + d.length() }},
	{25, func(d dice) string { return "flex:" + oneOf(d, "1", "none", "none", "2 1 30px") }},
	{25, func(d dice) string { return "padding:" + d.px(0, 6) + " " + oneOf(d, d.px(0, 9), "4%") }},
	{15, func(d dice) string { return "margin:" + d.px(-5, 8) }},
	{15, func(d dice) string { return "gap:" + d.px(0, 6) }},
	{15, func(d dice) string { return "align-items:" + oneOf(d, "center", "end", "baseline") }},
	{12, func(d dice) string { return "position:absolute;left:" + d.px(-30, 150) + ";top:" + d.px(-30, 120) }},
	{5, func(d dice) string { return fmt.Sprint("order:", d.IntN(3)-1) }},
	{4, func(d dice) string { return "direction:rtl" }},
	{18, func(d dice) string { return oneOf(d, "overflow:hidden", "overflow:hidden", "overflow-x:clip") }},
	{55, func(d dice) string { return "background-color:" + d.color() }},
	{8, func(d dice) string {
		return "background-image:linear-gradient(" + oneOf(d, "30deg", "to top left") + "," + d.color() + "," + d.color() + " 60%," + d.color() + ")"
	}},
	{20, func(d dice) string {
		return "border-radius:" + oneOf(d, d.px(1, 14), "50%", d.px(0, 20)+" "+d.px(0, 8))
	}},
	{15, func(d dice) string { return oneOf(d, "border:", "border-left:") + d.px(0, 4) + " solid " + d.color() }},
	{6, func(d dice) string {
		return "outline:" + d.px(1, 3) + " solid " + d.color() + ";outline-offset:" + d.px(-3, 6)
	}},
	{12, func(d dice) string {
		return "box-shadow:" + oneOf(d, "", "", "inset ") + d.px(-12, 12) + " " + d.px(-12, 12) + " " + d.px(0, 14) + " " + d.px(-2, 4) + " " + d.color()
	}},
	{10, func(d dice) string { return "opacity:" + oneOf(d, "0.3", "0.7", "0") }},
	{12, func(d dice) string { return fmt.Sprint("z-index:", d.IntN(5)-2) }},
	{3, func(d dice) string { return "visibility:" + oneOf(d, "hidden", "visible") }},
	{12, func(d dice) string {
		return oneOf(d, "translate:"+d.px(-40, 40)+" "+d.px(-40, 40), fmt.Sprint("rotate:", d.IntN(360), "deg"), "scale:"+oneOf(d, "0.5", "1.3", "2 0.7", "0"),
			"transform:rotate(10deg) translate(20%, 5px);transform-origin:0 0")
	}},
	{20, func(d dice) string { return "color:" + d.color() }},
	{20, func(d dice) string { return "font-size:" + oneOf(d, d.px(7, 24), "0.9em") }},
	{12, func(d dice) string {
		return oneOf(d, "font-style:italic", "font-weight:700", "letter-spacing:1.5px", "line-height:0.6", "line-height:1.6", "text-decoration:underline line-through")
	}},
	{15, func(d dice) string {
		return oneOf(d, "text-align:right", "text-align:center", "white-space:pre", "white-space:pre;text-overflow:ellipsis;overflow:hidden", "line-clamp:2", "overflow-wrap:anywhere")
	}},
	{25, func(d dice) string {
		return oneOf(d, "overflow:auto;max-height:90px", "overflow:scroll;max-width:120px;max-height:100%")
	}},
	{8, func(d dice) string { return "position:sticky;" + oneOf(d, "top:0", "top:4px;left:0", "bottom:0") }},
	{20, func(d dice) string {
		return oneOf(d, "hover/", "hover/", "pressed/", "focus/", "disabled/") + oneOf(d, "background-color:"+d.color(), "color:"+d.color(), "padding:"+d.px(0, 9), "scale:1.2")
	}},
	{20, func(d dice) string {
		return "transition:all " + oneOf(d, "200ms ease", "100ms linear 50ms", "spring(300, 15)")
	}},
	{5, func(d dice) string {
		return "animation:" + oneOf(d, "spin", "pulse", "slide", "grow") + " 600ms " + oneOf(d, "linear infinite", "ease infinite alternate", "steps(4) 2 forwards")
	}},
	{15, func(d dice) string { return "user-select:text" }},
	{25, func(d dice) string { return "object-fit:" + oneOf(d, "contain", "cover", "none", "scale-down") }},
	{25, func(d dice) string {
		return "fill:" + oneOf(d, d.color(), "none") + ";stroke:" + d.color() + ";stroke-width:" + d.px(0, 5) + oneOf(d, "", ";stroke-linejoin:round;fill-rule:evenodd", ";stroke-linecap:square")
	}},
	{15, func(d dice) string {
		return oneOf(d, "justify-content:space-between", "align-content:center", "align-self:end", "justify-items:center", "justify-self:end",
			"aspect-ratio:2", "box-sizing:content-box", "min-width:"+d.px(0, 60), "min-height:"+d.px(0, 40), "position:relative;right:"+d.px(-9, 9))
	}},
	{8, func(d dice) string {
		return oneOf(d, "grid-template-rows:20px 1fr", `grid-template-areas:"a b"`, "grid-auto-flow:column dense;grid-auto-columns:30px",
			"grid-auto-rows:25px", "grid-column:span 2", "grid-row:2 / 4")
	}},
	{12, func(d dice) string {
		return oneOf(d, "font-family:monospace", `font-feature-settings:"liga" 0`, "font-variant-numeric:tabular-nums", "tab-size:2", "text-decoration-color:"+d.color())
	}},
	{20, func(d dice) string {
		return oneOf(d, "caret-color:", "selection-color:", "placeholder-color:", "scrollbar-color:") + d.color()
	}},
	{6, func(d dice) string { return oneOf(d, "scrollbar-width:none", "pointer-events:none", "cursor:pointer") }},
}

// style returns a rule, or nothing, for each generator.
func (d dice) style() []string {
	css := make([]string, len(rules))
	for i, rule := range rules {
		if d.chance(rule.percent) {
			css[i] = rule.draw(d)
		}
	}
	return css
}
