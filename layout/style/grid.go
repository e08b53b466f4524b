package style

// Track is the size of a grid row or column: minmax(Min, Max). A plain size
// has Min equal to Max, except that a flexible one has an auto Min. The zero
// value is auto.
type Track struct {
	Min, Max Length
	// FitContent makes the track fit-content(Max).
	FitContent bool
}

// Template is a track list: the value of grid-template-rows or -columns.
type Template []TrackGroup

// TrackGroup is a repeat(), or a stretch of tracks that appears once.
type TrackGroup struct {
	Repeat Repeat
	Tracks []Track
	// Names holds the names of the line before each track, then those of the
	// line after the last. It is nil when no line has a name.
	Names [][]string
}

// Repeat is how often a [TrackGroup] appears: a positive count, or a constant below.
type Repeat int32

// The automatic repetitions.
const (
	AutoFill Repeat = -1
	AutoFit  Repeat = -2
)

// Areas is the value of grid-template-areas.
type Areas struct {
	Rows, Columns int32
	Named         []Area
}

// Area is a named rectangle of cells. Lines count from 1, and the end is the
// line after the last cell.
type Area struct {
	Name                                     string
	RowStart, RowEnd, ColumnStart, ColumnEnd int32
}

// GridLine is one edge of a grid item's placement. The zero value is auto.
type GridLine struct {
	// Index is a line number, negative from the end, or with Span a number of
	// tracks. It is 0 when only Name is given.
	Index int32
	Span  bool
	Name  string
}

// GridFlow is the value of grid-auto-flow.
type GridFlow uint8

// The values of grid-auto-flow.
const (
	FlowRow GridFlow = iota
	FlowColumn
	FlowRowDense
	FlowColumnDense
)
