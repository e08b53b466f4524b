package main

import (
	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

type sample struct {
	script, text string
	rightToLeft  bool
}

var samples = []sample{
	{script: "Latin", text: "Good morning, world. Ça va? Xin chào!"},
	{script: "Greek", text: "Καλημέρα κόσμε"},
	{script: "Cyrillic", text: "Доброе утро, мир"},
	{script: "Arabic", text: "صباح الخير يا عالم", rightToLeft: true},
	{script: "Hebrew", text: "בוקר טוב, עולם", rightToLeft: true},
	{script: "Both directions", text: "The word سلام means peace, as does שלום."},
	{script: "Devanagari", text: "नमस्ते दुनिया"},
	{script: "Bengali", text: "শুভ সকাল, বিশ্ব"},
	{script: "Tamil", text: "காலை வணக்கம், உலகம்"},
	{script: "Thai", text: "สวัสดีชาวโลก"},
	{script: "Chinese", text: "早上好，世界"},
	{script: "Japanese", text: "おはよう、世界"},
	{script: "Korean", text: "좋은 아침입니다"},
	{script: "Emoji", text: "🌅 ☕ 👋🏽 👩‍💻 🇯🇵"},
}

// scripts shows text that can be selected, and a field to type more in.
type scripts struct{}

func (scripts) Render() ui.Child {
	cells := ui.Each(samples, func(s sample) ui.Element {
		text := ui.Text(s.text).FontSize(18).LineHeight(30.0 / 18).Selectable()
		return ui.Column(widget.Caption(s.script), text.ApplyIf(s.rightToLeft, ui.Style{}.CSS("direction", "rtl").AlignSelf(ui.Start))).Gap(2)
	})
	return columns(stack(card("Scripts",
		ui.Grid(cells...).Columns("repeat(auto-fill, minmax(300px, 1fr))").RowGap(theme.Roomy).ColumnGap(2*theme.Section),
		widget.Separator(),
		widget.TextField{Label: "Try your own", Placeholder: "Type or paste in any script"},
	)))
}
