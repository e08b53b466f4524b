// Package widget is a kit of controls, composed from the daemon's primitives.
//
// A widget is a struct value that a view renders. What the user can change is
// bound by a pointer, which the widget writes before it calls OnChange and the
// view is rendered again:
//
//	widget.Checkbox{Label: "Wrap lines", Checked: &v.wrap}
//
// To show a value that is stored in another form, point at a copy and store it in
// OnChange: Checked: new(v.mode == wrapping).
//
// Every widget works by keyboard as the WAI-ARIA Authoring Practices describe, and
// tells screen readers its role, label, states and value. Colours come from package
// theme, and the font from the nearest [Page]. [ui.Of] gives a widget's outermost
// element, to be sized, keyed or named.
package widget
