package main

import (
	"fmt"
	"math"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// barHeight is that of the heading over each of the three panes.
const barHeight = 56

// The app's own tokens, which lie behind the theme's inks.
var (
	gainTint = ui.NewToken("gain-tint", ui.RGBA(0x16a05a1f), ui.RGBA(0x62d49a1f))
	lossTint = ui.NewToken("loss-tint", ui.RGBA(0xe5384a1a), ui.RGBA(0xff7a801f))
)

func ink(change float64) ui.Color {
	if change < 0 {
		return theme.Danger
	}
	return theme.Success
}

// pill shows a change as a percentage.
func pill(change float64) ui.Element {
	tint := gainTint
	if change < 0 {
		tint = lossTint
	}
	return ui.Text(signed(100*change) + "%").Width(66).Shrink(0).PaddingY(2).Radius(5).TextAlign(ui.TextCenter).NoWrap().
		Apply(theme.Caption).FontWeight(600).Color(ink(change)).Background(tint)
}

func money(amount float64) string { return strconv.FormatFloat(amount, 'f', 2, 64) }

func signed(amount float64) string {
	if amount < 0 {
		return "−" + money(math.Abs(amount))
	}
	return "+" + money(amount)
}

// grouped writes 1234567 as 1,234,567.
func grouped(n int) string { return english.Sprint(n) }

var english = message.NewPrinter(language.English)

// compact writes 1234567 as 1.23 M.
func compact(n int) string {
	if n < 999_950 {
		return fmt.Sprintf("%.1f K", float64(n)/1e3)
	}
	return fmt.Sprintf("%.2f M", float64(n)/1e6)
}
