package style_test

import (
	"fmt"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

func Example() {
	card := style.Default()
	card.Layout.Width, card.Layout.Padding = style.Percent(50), geom.AllSides(style.Px(8))
	card.Paint.Background = style.RGB(0x336699)
	fmt.Println(card.Layout.Padding.Left.Value, card.Paint.Background.B)
	// Output: 8 153
}
