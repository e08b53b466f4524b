package layout_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generator makes random trees out of every property that layout supports.
type generator struct {
	*rand.Rand
	css []string
}

func newGenerator(seed uint64) *generator { return &generator{Rand: rand.New(rand.NewPCG(seed, 1))} }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// pick returns one of some choices, which are separated by bars.
func (g *generator) pick(choices string) string {
	list := strings.Split(choices, "|")
	return list[g.IntN(len(list))]
}

func (g *generator) px(most int) string { return fmt.Sprintf("%dpx", g.IntN(most+1)) }

// length returns pixels, or now and then a percentage.
func (g *generator) length(mostPx, mostPercent int) string {
	if g.chance(25) {
		return fmt.Sprintf("%d%%", g.IntN(mostPercent+1))
	}
	return g.px(mostPx)
}

func (g *generator) size(most int) string {
	if g.chance(12) {
		return g.pick("min-content|max-content|fit-content|stretch")
	}
	return g.length(most, 110)
}

// maybe declares a property with some chance.
func (g *generator) maybe(percent int, name, value string) {
	if g.chance(percent) {
		g.css = append(g.css, name+":"+value)
	}
}

// tree returns a root with up to 30 nodes, in up to 6 levels.
func (g *generator) tree() *element {
	budget := 3 + g.IntN(27)
	return g.element(false, 0, &budget)
}

func (g *generator) element(inGrid bool, depth int, budget *int) *element {
	isBox := depth == 0 || depth < 5 && *budget > 0 && g.chance(45)
	isGrid := isBox && g.chance(40)
	e := div(g.style(inGrid, isBox, isGrid, depth))
	if !isBox {
		if g.chance(60) {
			e.Text = g.text()
		} else if !strings.Contains(e.CSS, "aspect-ratio") && !strings.Contains(e.CSS, "overflow") && g.chance(15) {
			e.Image = []int{10 + g.IntN(60), 10 + g.IntN(60)}
		}
		return e
	}
	count := min(1+g.IntN(5), *budget)
	*budget -= count
	for range count {
		e.Children = append(e.Children, g.element(isGrid, depth+1, budget))
	}
	return e
}

func (g *generator) text() string {
	words := make([]string, 1+g.IntN(5))
	for i := range words {
		words[i] = strings.Repeat("H", 1+g.IntN(5))
	}
	return strings.Join(words, "/")
}

func (g *generator) style(inGrid, isBox, isGrid bool, depth int) string {
	g.css = nil
	g.sizes(depth)
	g.edges()
	if depth > 0 {
		g.item(inGrid)
	}
	switch {
	case isGrid:
		g.grid()
	case isBox:
		g.maybe(55, "flex-direction", g.pick("column|column|column|row-reverse|column-reverse"))
		g.maybe(30, "flex-wrap", g.pick("wrap|wrap|wrap-reverse"))
	}
	if isBox {
		const distributions = "|space-between|space-around|space-evenly|stretch"
		g.maybe(25, "row-gap", g.length(15, 10))
		g.maybe(25, "column-gap", g.length(15, 10))
		g.maybe(30, "justify-content", g.pick(positions+distributions+"|left|right"))
		g.maybe(25, "align-content", g.pick(positions+distributions))
		g.maybe(30, "align-items", g.pick(selfPositions))
	}
	if depth > 0 {
		g.maybe(2, "display", "none")
	}
	return strings.Join(g.css, ";")
}

const (
	positions     = "start|end|center|flex-start|flex-end|safe center|safe end"
	selfPositions = positions + "|self-start|self-end|stretch|baseline|baseline|last baseline"
)

func (g *generator) sizes(depth int) {
	most, often := 400/(depth+1), 30
	if depth == 0 {
		often = 60
	}
	for _, dimension := range []string{"width", "height"} {
		g.maybe(often, dimension, g.size(most))
		g.maybe(10, "min-"+dimension, g.size(most/2))
		g.maybe(10, "max-"+dimension, g.size(most))
	}
	g.maybe(7, "aspect-ratio", g.pick("1|2|0.5|1.5|4/3"))
	g.maybe(10, "box-sizing", "content-box")
	g.maybe(8, "direction", g.pick("rtl|rtl|ltr"))
	g.maybe(10, g.pick("overflow|overflow|overflow-x|overflow-y"), g.pick("hidden|hidden|scroll|clip"))
}

func (g *generator) edges() {
	margins, paddings, borders := g.chance(30), g.chance(25), g.chance(15)
	for _, side := range []string{"top", "right", "bottom", "left"} {
		if margins {
			g.maybe(55, "margin-"+side, g.pick(strings.Repeat(g.length(20, 12)+"|", 4)+"auto|-"+g.length(10, 5)))
		}
		if paddings {
			g.maybe(60, "padding-"+side, g.length(15, 10))
		}
		if borders {
			g.maybe(60, "border-"+side+"-width", g.px(6))
		}
	}
}

func (g *generator) item(inGrid bool) {
	inset := 2
	if g.chance(10) {
		g.maybe(100, "position", "absolute")
		inset = 45
	}
	for _, side := range []string{"top", "right", "bottom", "left"} {
		g.maybe(inset, side, g.pick("|||-")+g.length(30, 30))
	}
	g.maybe(20, "align-self", g.pick(selfPositions))
	g.maybe(5, "order", g.pick("-1|1|2"))
	if !inGrid {
		g.maybe(30, "flex-grow", g.pick("1|1|2|3|0.3"))
		g.maybe(20, "flex-shrink", g.pick("0|0|2|0.4"))
		g.maybe(20, "flex-basis", g.pick(g.size(120)+"|"+g.size(120)+"|0%|0px|content"))
		return
	}
	g.maybe(20, "justify-self", g.pick(selfPositions+"|left|right"))
	g.maybe(5, "grid-area", g.pick("a|b"))
	for _, edge := range []string{"row-start", "row-end", "column-start", "column-end"} {
		g.maybe(15, "grid-"+edge, g.pick("1|2|3|4|-1|-2|-4|span 2|span 2|span 3|x|2 x|-1 y|span x"))
	}
}

func (g *generator) grid() {
	g.maybe(100, "display", "grid")
	g.maybe(80, "grid-template-columns", g.template())
	g.maybe(50, "grid-template-rows", g.template())
	g.maybe(10, "grid-template-areas", g.pick(`"a b"|"a a" ". b"|"b ." "b a"`))
	g.maybe(20, "grid-auto-columns", g.track()+g.pick("| "+g.track()))
	g.maybe(20, "grid-auto-rows", g.track()+g.pick("| "+g.track()))
	g.maybe(30, "grid-auto-flow", g.pick("column|row dense|column dense"))
	g.maybe(25, "justify-items", g.pick(selfPositions+"|left|right"))
}

func (g *generator) template() string {
	if g.chance(15) {
		fixed := fmt.Sprintf("%dpx", 10+g.IntN(60))
		repeated := g.pick(fixed + "|20%|minmax(" + fixed + ",1fr)|minmax(auto," + fixed + ")|" + fixed + " [x] 20px")
		return g.pick("|30px ") + "repeat(" + g.pick("auto-fill|auto-fit") + "," + repeated + ")" + g.pick("| [y] 10%")
	}
	tracks := make([]string, 1+g.IntN(4))
	for i := range tracks {
		if tracks[i] = g.pick("|||||[x] |[y] ") + g.track(); g.chance(10) {
			tracks[i] = "repeat(2," + tracks[i] + ")"
		}
	}
	return strings.Join(tracks, " ")
}

func (g *generator) track() string {
	breadth := func() string { return g.pick(g.length(80, 50) + "|" + g.px(80) + "|auto|auto|min-content|max-content") }
	fr := g.pick("1fr|1fr|2fr|0.4fr")
	switch n := g.IntN(100); {
	case n < 45:
		return breadth()
	case n < 70:
		return fr
	case n < 78:
		return "fit-content(" + g.length(80, 50) + ")"
	}
	return "minmax(" + breadth() + "," + g.pick(breadth()+"|"+breadth()+"|"+fr) + ")"
}
