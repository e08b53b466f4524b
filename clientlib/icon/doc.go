// Package icon holds line icons that are drawn on a grid of 16 by 16. An icon is a
// child like any other, in the colour of the text around it:
//
//	ui.Row(icon.Search, ui.Text("Find"))
//	ui.Of(icon.Warning).Size(32, 32).Color(theme.Warning)
package icon
