package layout

import "github.com/compositord/compositord/layout/style"

// gridStyle is the compiled style of a grid container.
type gridStyle struct {
	templates [2]template // the columns, then the rows
	// flow is the axis along which auto-placement fills before it moves on.
	flow  axis
	dense bool
}

// trackSize is a track sizing function. For fit-content(), max is the argument.
type trackSize struct {
	min, max   length
	fitContent bool
}

// template describes the tracks of one axis. Repetitions are not written out,
// so a style is only as large as its source.
type template struct {
	groups   []trackGroup
	implicit []trackSize
	counted  int // the tracks outside the automatic repetition
	repeated int // the tracks in one round of it
	autoFit  bool
	areas    int // the tracks that grid-template-areas asks for
	names    map[string][]namedLine
}

type trackGroup struct {
	tracks []trackSize
	repeat int // 0 for the automatic repetition
	// first is the index of the group's first track if the automatic repetition
	// were empty, and afterAuto says that it comes before this group.
	first     int
	afterAuto bool
}

// namedLine is a line of each round of a group, or with noGroup, of the grid.
type namedLine struct{ group, offset int }

const noGroup = -1

// gridLine is one edge of an item's placement.
type gridLine struct {
	index int // 0 is auto, unless there is a name
	span  bool
	name  string
	// areaName is the name of that edge of the area called name, if only a name was given.
	areaName string
}

var (
	edgeSuffix = [2]string{"-start", "-end"}
	axisNoun   = [2]string{"column", "row"}
)

func (s *Style) compileGrid(l *style.Layout) {
	g := &gridStyle{dense: l.GridAutoFlow >= style.FlowRowDense}
	if l.GridAutoFlow == style.FlowColumn || l.GridAutoFlow == style.FlowColumnDense {
		g.flow = vertical
	}
	columns, rows := &g.templates[horizontal], &g.templates[vertical]
	columns.compile(l.GridTemplateColumns, l.GridAutoColumns)
	rows.compile(l.GridTemplateRows, l.GridAutoRows)
	for _, area := range l.GridTemplateAreas.Named {
		columns.nameArea(area.Name, area.ColumnStart, area.ColumnEnd)
		rows.nameArea(area.Name, area.RowStart, area.RowEnd)
	}
	columns.areas = max(columns.areas, int(l.GridTemplateAreas.Columns))
	rows.areas = max(rows.areas, int(l.GridTemplateAreas.Rows))
	for a, t := range g.templates {
		s.limitTracks("grid-template-"+axisNoun[a]+"s", t.counted+t.repeated)
		s.limitTracks("grid-template-areas", t.areas)
	}
	s.grid = g
}

func (s *Style) limitTracks(what string, count int) {
	if count > MaxTracks && s.err == nil {
		s.err = &LimitError{Limit: "tracks", What: what, Value: int64(count), Max: MaxTracks}
	}
}

func (t *template) compile(list style.Template, implicit []style.Track) {
	for _, source := range list {
		group := trackGroup{tracks: compileTracks(source.Tracks), repeat: max(int(source.Repeat), 1), first: t.counted, afterAuto: t.repeated > 0}
		switch {
		case len(group.tracks) == 0:
			group.repeat = 1 // it only names a line
		case source.Repeat < 0 && t.repeated == 0:
			group.repeat, t.repeated, t.autoFit = 0, len(group.tracks), source.Repeat == style.AutoFit
		}
		t.counted += group.repeat * len(group.tracks)
		for offset, names := range source.Names[:min(len(source.Names), len(group.tracks)+1)] {
			for _, name := range names {
				t.name(name, namedLine{len(t.groups), offset})
			}
		}
		t.groups = append(t.groups, group)
	}
	if t.implicit = compileTracks(implicit); len(implicit) == 0 {
		t.implicit = []trackSize{{}}
	}
}

func compileTracks(tracks []style.Track) []trackSize {
	sizes := make([]trackSize, len(tracks))
	for i, track := range tracks {
		sizes[i] = trackSize{compileSize(track.Min), compileSize(track.Max), track.FitContent}
		if track.FitContent || track.Min.Unit == style.UnitFr {
			sizes[i].min = length{}
		}
	}
	return sizes
}

func (t *template) name(name string, line namedLine) {
	if t.names == nil {
		t.names = map[string][]namedLine{}
	}
	t.names[name] = append(t.names[name], line)
}

// nameArea gives the edges of an area their implicit names.
func (t *template) nameArea(name string, start, end int32) {
	for side, line := range [...]int32{start, end} {
		offset := max(int(line)-1, 0)
		t.name(name+edgeSuffix[side], namedLine{noGroup, offset})
		t.areas = max(t.areas, offset)
	}
}

// compilePlacement leaves the placement nil if all of it is auto.
func (s *Style) compilePlacement(l *style.Layout) {
	source := placementOf(l)
	if source == (sides[style.GridLine]{}) {
		return
	}
	s.placement = new(sides[gridLine])
	for a, pair := range source {
		for side, from := range pair {
			line := gridLine{index: int(from.Index), span: from.Span, name: from.Name}
			switch {
			case line.span:
				line.index = max(line.index, 1)
			case line.index == 0 && line.name != "":
				line.index, line.areaName = 1, line.name+edgeSuffix[side]
			}
			s.limitTracks("grid-"+axisNoun[a]+edgeSuffix[side], max(line.index, -line.index))
			s.placement[a][side] = line
		}
	}
}

func placementOf(l *style.Layout) sides[style.GridLine] {
	return sides[style.GridLine]{{l.GridColumnStart, l.GridColumnEnd}, {l.GridRowStart, l.GridRowEnd}}
}
