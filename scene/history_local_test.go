package scene_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present"
)

// In a wholly random tree nearly every edit moves something, and so has its
// ancestors drawn again. Here all boxes have fixed sizes, and most edits stop short.
func TestEveryFrameOfARandomHistoryOfLocalEditsEqualsTheColdFrame(t *testing.T) {
	pixeltest.Painters(t, checkLocalEdits)
}

func checkLocalEdits(t *testing.T, painter present.Painter) {
	const steps = 150
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := newBlankHistory(t, painter, seed)
			h.restyle(root, "font-family:Inter;font-size:13px;flex-wrap:wrap;overflow:auto;padding-bottom:100px")
			for range 4 {
				h.addPanel()
			}
			for range steps {
				h.frame()
				h.now = h.now.Add(time.Duration(oneOf(h.dice, 0, 16, 50, 600)) * time.Millisecond)
				for range oneOf(h.dice, 1, 1, 2, 4) {
					oneOf(h.dice, h.changeLocalRule, h.changeLocalRule, h.changeLocalRule, h.changeLocalRule, h.changeCell, h.usePanel)()
				}
			}
			h.wantRest()
		})
	}
}

// localRules leave the size of a box alone.
var localRules = []func(d dice) string{
	func(d dice) string { return "translate:" + d.px(-12, 12) + " " + d.px(-12, 12) },
	func(d dice) string { return "translate:" + d.px(-100, 100) + " " + d.px(-150, 150) },
	func(d dice) string { return fmt.Sprint("z-index:", d.IntN(5)-2) },
	func(d dice) string { return fmt.Sprint("z-index:", d.IntN(5)-2) },
	func(d dice) string { return fmt.Sprint("order:", d.IntN(3)-1) },
	func(d dice) string { return "position:sticky;" + oneOf(d, "top:0", "top:30px", "bottom:0") },
	func(d dice) string { return "position:relative;top:" + d.px(-20, 200) + ";left:" + d.px(0, 120) },
	func(d dice) string { return "box-shadow:0 " + d.px(-60, 60) + " " + d.color() },
	func(d dice) string { return oneOf(d, "", "hover/") + "background-color:" + d.color() },
	func(d dice) string {
		return oneOf(d, "opacity:0.6", "overflow:hidden", "visibility:hidden", "pointer-events:none", "user-select:none", "color:"+d.color())
	},
	func(d dice) string { return "transition:all 200ms linear" },
}

// addFixed adds a node whose first rule gives it a size.
func (h *history) addFixed(parent *model, kind ipc.NodeKind, width, height int, css string) *model {
	css = fmt.Sprintf("flex:none;width:%dpx;height:%dpx;background-color:#%06x;%s", width, height, h.IntN(1<<24), css)
	h.lastNode++
	m := &model{id: h.lastNode, kind: kind, css: append([]string{css}, make([]string, len(localRules))...), parent: parent}
	h.must(h.Create(m.id, kind, h.css(m), parent.id))
	parent.children = append(parent.children, m)
	return m
}

func (h *history) addPanel() {
	kind, rows := oneOf(h.dice, ipc.KindBox, ipc.KindBox, ipc.KindList), oneOf(h.dice, 2, 3, 6, 18)
	panel := h.addFixed(h.top, kind, 110, 80, "flex-direction:column;user-select:text;overflow:"+oneOf(h.dice, "auto", "auto", "hidden", "visible"))
	for range rows {
		row := h.addFixed(panel, ipc.KindBox, 100, 24, "padding:2px")
		for range 2 {
			cell := h.addFixed(row, ipc.KindBox, 45, 20, oneOf(h.dice, "", "", "margin-right:-15px"))
			h.retext(h.addFixed(cell, ipc.KindText, 40, 16, "white-space:pre;"+oneOf(h.dice, "", "overflow:hidden")).id, "120.5")
			h.must(h.SetTraits(cell.id, oneOf(h.dice, ipc.Focusable, 0)))
		}
	}
	if kind == ipc.KindList {
		h.must(h.SetList(panel.id, ipc.List{Count: uint64(rows), RowHeight: 24 * geom.Px}))
	}
}

// pickPart returns a panel, row, cell or label. It favours the first ones, which are seen more.
func (h *history) pickPart(depth int) *model {
	m := oneOf(h.dice, h.top.children...)
	for range depth {
		m = m.children[h.IntN(1+h.IntN(len(m.children)+1))%len(m.children)]
	}
	return m
}

func (h *history) changeLocalRule() {
	m, i := h.pickPart(1+h.IntN(3)), h.IntN(len(localRules))
	local := m.css[1:]
	if used := slices.IndexFunc(local, func(css string) bool { return css != "" }); used >= 0 && h.chance(40) {
		local[used] = ""
	} else {
		local[i] = localRules[i](h.dice)
	}
	h.must(h.SetStyle(m.id, h.css(m)))
}

func (h *history) changeCell() {
	h.retext(h.pickPart(3).id, oneOf(h.dice, "1", "17", "120.5", "9,000,000.25", "1\n2\n3\n4"))
}

func (h *history) usePanel() {
	panel := h.pickPart(0)
	switch h.IntN(8) {
	case 0:
		row := uint64(h.IntN(2))
		h.must(h.Select(panel.id, ipc.Selection{Anchor: ipc.TextPoint{Row: row, Offset: 4}, Caret: ipc.TextPoint{Row: row + uint64(h.IntN(2)), Offset: 8}}))
	case 1:
		h.must(h.SetPopup(h.pickPart(2).id, ipc.Popup{Side: oneOf(h.dice, ipc.NoPopup, ipc.NoPopup, ipc.Below)}))
	case 2:
		h.input(input.Key{Name: "tab"})
	case 3:
		h.point(h.IntN(h.size.X), h.IntN(h.size.Y))
	case 4:
		h.must(h.DefineToken("a", style.RGB(h.Uint32()), style.RGB(0)))
	default:
		to := geom.Point{Y: geom.Unit(h.IntN(oneOf(h.dice, 20, 120))) * geom.Px}
		h.must(h.Scroll(oneOf(h.dice, panel.id, panel.id, root), ipc.ScrollTarget{Mode: ipc.ScrollTo, Offset: to}))
	}
}
