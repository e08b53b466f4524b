package widget

import (
	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

// Tab is one of [Tabs].
type Tab struct {
	Label    string
	Icon     *icon.Icon
	Content  ui.Child
	Disabled bool
}

// Tabs shows one of several panels. Only the selected one is rendered.
type Tabs struct {
	Label string
	Tabs  []Tab
	// Selected is an index. If it is nil, the widget keeps its own.
	Selected *int
	// Vertical puts the tabs in a sidebar.
	Vertical bool
	OnChange func(index int)
}

type tabsState struct {
	selected int
	current  ui.Ref
}

var (
	tabLook = ui.Style{}.Align(ui.Center).Gap(theme.Snug).Shrink(0).MinHeight(34).PaddingX(12).Radius(theme.ControlRadius).NoWrap().
		Apply(medium).Apply(reactive).Apply(innerRing).Apply(dimmable)
	tabBar    = ui.Style{}.Gap(2).PaddingBottom(theme.Tight).Shrink(0).Shadow("inset 0 -1px var(--border)").ScrollX()
	sidebar   = ui.Column().Gap(2).Padding(theme.Snug).Width(199).Shrink(0).Background(theme.Sunken).Color(theme.Text).ScrollY()
	underline = ui.Box().Absolute().Left(12).Right(12).Bottom(-theme.Tight).Height(2).Radius(1).Background(theme.Accent)
)

// Render implements [ui.Child].
func (t Tabs) Render() ui.Child {
	e := ui.Stateful(func(state *tabsState) []ui.Child {
		if len(t.Tabs) == 0 {
			return nil
		}
		selected := bindOr(t.Selected, &state.selected, t.OnChange)
		cursor := roving{
			count: len(t.Tabs), wraps: true,
			at:     func() int { return clamp(selected.get(), 0, len(t.Tabs)-1) },
			moveTo: func(index int) { selected.set(index); state.current.Focus() },
			skip:   func(index int) bool { return t.Tabs[index].Disabled },
		}
		tabs, at := make([]ui.Child, len(t.Tabs)), cursor.at()
		for i, tab := range t.Tabs {
			tabs[i] = stop(t.tab(tab, i == at).OnClick(func() { selected.set(i) }), i == at, &state.current)
		}
		bar := cursor.keys(ui.Row(tabs...).Apply(tabBar), "", across)
		if t.Vertical {
			bar = cursor.keys(ui.Box(tabs...).Apply(sidebar), "", down)
		}
		panel := ui.Column(t.Tabs[at].Content).Key(at).Grow(1).MinWidth(0).MinHeight(0).Role(ui.RoleTabPanel).Label(t.Tabs[at].Label).
			Shortcut("ctrl+pageup", func() { cursor.step(-1) }).Shortcut("ctrl+pagedown", func() { cursor.step(1) })
		return []ui.Child{bar.Role(ui.RoleTabList).Label(t.Label), ui.If(t.Vertical, hairline(theme.Border)), panel.ApplyIf(t.Vertical, ui.Style{}.Basis(0))}
	}).Grow(1).MinWidth(0).MinHeight(0)
	return e.ApplyIf(!t.Vertical, ui.Column())
}

func (t Tabs) tab(tab Tab, selected bool) ui.Element {
	e := ui.Row(tab.Icon, ui.Text(tab.Label), ui.If(selected && !t.Vertical, underline)).Apply(tabLook).
		Role(ui.RoleTab).Is(ui.StateSelected, selected).Disable(tab.Disabled)
	switch {
	case selected && t.Vertical:
		return e.Background(theme.Selected).Color(theme.Accent)
	case !selected && !t.Vertical:
		return e.Color(theme.Muted)
	}
	return e
}
