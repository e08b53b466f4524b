// Package uitest tests apps with plain go test. It runs the daemon's own engine
// in the test's process, on the CPU painter and with embedded fonts, so it needs
// no display, daemon or cgo.
//
// A test runs inside [testing/synctest.Test], which makes time fake for the
// engine and for the app's own timers alike:
//
//	func TestCounting(t *testing.T) {
//		synctest.Test(t, func(t *testing.T) {
//			h := uitest.New(t, &Counter{})
//			h.Find("Add").Click()
//			h.Find("Count: 1")
//		})
//	}
//
// The app's UI goroutine runs only during calls of the harness. Between them
// the test stands in for it, and may read and change views as a handler would.
// Make the app's channels and goroutines inside synctest.Test too.
//
// Every frame is compared with the same state drawn from nothing, and every
// view is checked for a missed notify. Any error of the app fails the test.
package uitest
