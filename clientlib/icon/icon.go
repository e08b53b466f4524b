package icon

import (
	"fmt"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
)

// Size is the side of an icon's grid, and of the icon unless it is given another.
const Size = 16

// Icon is an immutable drawing of strokes. A nil Icon shows nothing.
type Icon struct {
	name    string
	outline ui.Outline
}

// New returns an icon that strokes some SVG path data. It is for variables, and
// panics if the data is invalid.
func New(name, pathData string) *Icon {
	outline, err := ui.ParseOutline(pathData)
	if err != nil {
		panic(fmt.Sprintf("icon %q: %v", name, err))
	}
	return &Icon{name, outline}
}

// String returns the icon's name, such as "chevron-down".
func (i *Icon) String() string { return i.name }

var look = ui.Style{}.Size(Size, Size).Shrink(0).Fill(ui.Transparent).Stroke(1.5, ui.CurrentColor).RoundStroke()

// Render returns the icon as a decoration, which screen readers pass over.
func (i *Icon) Render() ui.Child {
	if i == nil {
		return nil
	}
	return ui.Path(i.outline, ui.ViewBox{W: Size, H: Size}).Apply(look)
}

// Labelled returns the icon as an image that means something by itself.
func (i *Icon) Labelled(label string) ui.Element { return ui.Of(i).Role(ui.RoleImage).Label(label) }

var all []*Icon

func define(name, pathData string) *Icon {
	all = append(all, New(name, pathData))
	return all[len(all)-1]
}

// All returns the icons of this package.
func All() []*Icon { return slices.Clone(all) }

// Named returns the icon of this package with a name, or nil.
func Named(name string) *Icon {
	if at := slices.IndexFunc(all, func(i *Icon) bool { return i.name == name }); at >= 0 {
		return all[at]
	}
	return nil
}
