// Package clientlib puts an application's windows on screen through the
// compositord daemon. It is pure Go, and is usually imported as ui.
//
// A [View] is a struct that embeds [Base] and describes its looks as a tree of
// [Element] values:
//
//	type Counter struct {
//		ui.Base
//		n int
//	}
//
//	func (c *Counter) Render() ui.Child {
//		return ui.Textf("%d clicks", c.n).FontSize(24).OnClick(func() { c.n++ })
//	}
//
// A view is rendered when it is first shown and after [Base.Notify], at most once
// a frame, and only the differences are sent. A view is an ordinary child of
// another, and neither is ever rendered for the other's sake.
//
// Render methods, handlers and the functions given to Update all run on the
// goroutine that called [Run] or [App.Run], so views need no locks. This package
// calls that the UI goroutine.
package clientlib
