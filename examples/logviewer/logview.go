package main

import (
	"regexp"
	"slices"
	"strconv"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// logView is the virtual list of rows.
type logView struct {
	ui.Base
	lines      []line
	numbered   int  // how many of them start a line
	unfinished bool // the next chunk replaces the last
	follow     bool
	search     search
	current    int // the row of the match that the user is at, or none
	list       ui.Ref
}

const none = -1

func (l *logView) add(c chunk) {
	if len(c.lines) == 0 {
		return
	}
	if last := len(l.lines) - 1; l.unfinished {
		l.numbered -= min(l.lines[last].number, 1)
		l.lines = l.lines[:last]
		l.search.forget(last)
	}
	for _, added := range c.lines {
		l.numbered += min(added.number, 1)
	}
	l.lines, l.unfinished = append(l.lines, c.lines...), c.unfinished
	l.Notify()
}

func (l *logView) count() string {
	if l.numbered == 1 {
		return "1 line"
	}
	return grouped(l.numbered) + " lines"
}

func (l *logView) toggleFollow() {
	if ui.Set(l, &l.follow, !l.follow); l.follow {
		l.list.ScrollToEnd(ui.Jump)
	}
}

// moveBy goes to the next match, or with -1 to the one before, round the ends.
func (l *logView) moveBy(step int) {
	found := l.search.found
	if len(found) == 0 {
		return
	}
	at, placed := slices.BinarySearch(found, l.current)
	if placed || step < 0 {
		at += step
	}
	l.current, l.follow = found[(at+len(found))%len(found)], false
	l.list.CenterRow(l.current, ui.Jump)
	l.Notify()
}

func (l *logView) Render() ui.Child {
	list := ui.List(len(l.lines), l.row).RowEstimate(20).Ref(&l.list).Autofocus().Role(ui.RoleLog).Label("Log").
		Shortcut("ctrl+a", l.list.SelectAll).Flex(1).PaddingY(theme.Tight).Apply(theme.Code).Background(theme.Surface).
		SelectionColor(theme.Highlight).Focus(ui.Style{}.Outline(0, ui.Transparent))
	if l.follow {
		return list.FollowEnd()
	}
	return list
}

var (
	matchTint  = ui.NewToken("match", ui.RGBA(0xffd23f8c), ui.RGBA(0xf0bb554d))
	currentInk = ui.NewToken("current-match", ui.RGB(0xffb020), ui.RGB(0xf0bb55))
)

func (l *logView) row(index int) ui.Child {
	shown, number := l.lines[index], ""
	if shown.number > 0 {
		number = strconv.Itoa(shown.number)
	}
	match := ui.Style{}.Background(matchTint).Color(theme.Text)
	if index == l.current {
		match = ui.Style{}.Background(currentInk).Color(ui.RGB(0x1b1d22))
	}
	return ui.Row(
		ui.Text(number).Width(76).Shrink(0).PaddingRight(theme.Roomy).TextAlign(ui.TextEnd).NoWrap().Color(theme.Muted),
		ui.Rich(spans(shown.text, l.search.places(shown.text), match)...).Flex(1).Selectable().RunsOn(shown.number == 0).
			CSS("overflow-wrap", "anywhere"),
	).PaddingRight(theme.Roomy).ApplyIf(index == l.current, ui.Style{}.Background(theme.Hover))
}

// heading matches the time and the level with which many lines start.
var heading = regexp.MustCompile(`^([\d\-/T:.,Z+ ]{8,40} )?\[?(?:(ERROR|FATAL)|(WARN(?:ING)?)|(INFO)|(DEBUG|TRACE))?`)

// inks has a colour for each group of heading.
var inks = [...]ui.Color{theme.Muted, theme.Danger, theme.Warning, theme.Accent, theme.Muted}

// spans colours a row's heading, and lays match over it at some places.
func spans(text string, places [][]int, match ui.Style) (all []ui.Child) {
	groups := heading.FindStringSubmatchIndex(text)[2:]
	cuts := slices.Concat(append(places, groups, []int{0, len(text)})...)
	slices.Sort(cuts)
	for i, start := range cuts[:len(cuts)-1] {
		if start < 0 || start == cuts[i+1] {
			continue
		}
		span := ui.Text(text[start:cuts[i+1]])
		for group, ink := range inks {
			if groups[2*group] <= start && start < groups[2*group+1] {
				span = span.Color(ink)
			}
		}
		for len(places) > 0 && places[0][1] <= start {
			places = places[1:]
		}
		all = append(all, span.ApplyIf(len(places) > 0 && places[0][0] <= start, match))
	}
	return all
}
