package uitest

import ui "github.com/compositord/compositord/clientlib"

// Option changes how [New] sets up a test.
type Option func(*config)

type config struct {
	window        ui.Window
	scale         float64
	scheme        ui.Scheme
	systemFonts   bool
	reducedMotion bool
	unchecked     bool
	onError       func(error)
}

// Window describes the first window, as the app does for [ui.Run]. The default
// is 800 by 600 with no theme. It replaces an earlier [Size].
func Window(window ui.Window) Option { return func(c *config) { c.window = window } }

// Size sets the first window's size in logical pixels. 0 fits the content.
func Size(width, height float32) Option {
	return func(c *config) { c.window.Width, c.window.Height = width, height }
}

// Scale sets the device pixels to a logical one. The default is 1.
func Scale(scale float64) Option { return func(c *config) { c.scale = scale } }

// Scheme sets the system's colour scheme, which windows follow unless they have
// their own. The default is light.
func Scheme(scheme ui.Scheme) Option { return func(c *config) { c.scheme = scheme } }

// SystemFonts adds the machine's fonts to the embedded ones. It suits screenshots
// for people to look at, but not golden images, which then differ between machines.
func SystemFonts() Option { return func(c *config) { c.systemFonts = true } }

// ReducedMotion is the user's setting of that name.
func ReducedMotion() Option { return func(c *config) { c.reducedMotion = true } }

// NoNotifyCheck turns off the check for missed notifies, for views whose Render has
// side effects or reads the clock. See [ui.App.CheckViews].
func NoNotifyCheck() Option { return func(c *config) { c.unchecked = true } }

// OnError takes the errors of an app that is meant to have some, which would
// otherwise fail the test. The app goes on.
func OnError(handle func(error)) Option { return func(c *config) { c.onError = handle } }
