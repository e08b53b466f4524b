// Package theme is the look of the widgets, for apps to match: colours, a type
// scale, spacing and surfaces.
//
// Each colour is a token with a light and a dark value, which the daemon chooses
// between. A window follows the desktop's scheme unless it sets its own, and a
// switch renders no view. An app adds tokens with [ui.NewToken], and overrides
// these by name in [ui.Window.Theme].
package theme
