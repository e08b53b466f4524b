package style

// Length is a CSS length, percentage or sizing keyword. The zero value is auto,
// which for a maximum size means none.
type Length struct {
	Value float32
	Unit  Unit
}

// Unit says how the value of a [Length] is read.
type Unit uint8

// The units. Keywords ignore the value.
const (
	UnitAuto Unit = iota
	UnitPx
	UnitPercent
	UnitEm // declared styles only: computing a style turns it into pixels
	UnitFr // grid tracks only
	UnitMinContent
	UnitMaxContent
	UnitFitContent
	UnitStretch
	UnitContent // flex-basis only
)

// The keyword lengths.
var (
	Auto       = Length{}
	MinContent = Length{Unit: UnitMinContent}
	MaxContent = Length{Unit: UnitMaxContent}
	FitContent = Length{Unit: UnitFitContent}
	Stretch    = Length{Unit: UnitStretch}
	Content    = Length{Unit: UnitContent}
)

// Px returns a length in logical pixels.
func Px(v float32) Length { return Length{v, UnitPx} }

// Percent returns a percentage; 100 is the whole.
func Percent(v float32) Length { return Length{v, UnitPercent} }

// Em returns a multiple of the font size.
func Em(v float32) Length { return Length{v, UnitEm} }

// Fr returns a share of a grid's free space.
func Fr(v float32) Length { return Length{v, UnitFr} }
