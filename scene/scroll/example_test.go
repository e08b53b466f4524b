package scroll_test

import (
	"fmt"
	"image"
	"time"

	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/scroll"
)

func Example() {
	var s scroll.Scroller
	s.Fit(image.Pt(300, 200), image.Rect(0, 0, 300, 1000), draft.ScaleOf(1), false)

	start := time.Now()
	s.MoveTo(scroll.Vector{scroll.Y: 5000}, start)
	for now := start; s.Gliding(); now = now.Add(75 * time.Millisecond) {
		s.Advance(now)
		fmt.Println(s.Position(), s.AtEnd())
	}
	// Output:
	// [0 0] false
	// [0 700] false
	// [0 800] true
}
