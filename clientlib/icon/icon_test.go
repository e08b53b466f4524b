package icon_test

import (
	"fmt"
	"image"
	"testing"
	"testing/synctest"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/uitest"
)

func TestEachIconDrawsSomethingOfItsOwnWithinItsBox(t *testing.T) {
	const margin = 2
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, ui.Row(ui.Each(icon.All(), func(i *icon.Icon) ui.Element {
			return ui.Box(i.Labelled(i.String())).Padding(margin).Name(i.String())
		})...).Wrap().AlignContent(ui.Start), uitest.Size(200, 120))
		box, seen := image.Rect(0, 0, icon.Size, icon.Size).Add(image.Pt(margin, margin)), map[string]*icon.Icon{}
		for _, i := range icon.All() {
			picture := h.FindName(i.String()).Screenshot()
			var ink image.Rectangle
			for y := range picture.Rect.Dy() {
				for x := range picture.Rect.Dx() {
					if picture.RGBAAt(x, y).R != 0xff {
						ink = ink.Union(image.Rect(x, y, x+1, y+1))
					}
				}
			}
			if twin := seen[string(picture.Pix)]; ink.Empty() || !ink.In(box) || twin != nil || icon.Named(i.String()) != i {
				t.Errorf("%v has ink in %v, and looks like %v", i, ink, twin)
			}
			seen[string(picture.Pix)] = i
		}
	})
}

func ExampleNew() {
	diamond := icon.New("diamond", "M8 2l6 6-6 6-6-6z")
	_ = ui.Row(diamond, ui.Text("Milestone"))
	fmt.Println(diamond, icon.Named("chevron-down") == icon.ChevronDown)
	// Output: diamond true
}
