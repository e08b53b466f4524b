package property_test

import (
	"fmt"
	"log"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

func Example() {
	declarations, err := property.Parse("padding", "0.5em 12px")
	if err != nil {
		log.Fatal(err)
	}
	declared, err := property.Declared{}.With(append(declarations,
		property.Declaration{State: style.Hover, Property: property.Opacity, Value: property.Number(0.8)}))
	if err != nil {
		log.Fatal(err)
	}

	resting, hovered := property.Compute(declared, 0, nil), property.Compute(declared, style.Hover, nil)
	fmt.Println(resting.Layout.Padding.Top.Value, hovered.Paint.Opacity)
	fmt.Println(property.Compare(&resting, &hovered) == property.AffectsTransform)
	// Output:
	// 8 0.8
	// true
}
