package main

import (
	"fmt"

	ui "github.com/compositord/compositord/clientlib"
)

var (
	swatches = [...]uint32{0xe6194b, 0x3cb44b, 0xffe119, 0x4363d8, 0xf58231, 0x911eb4, 0x46f0f0, 0xf032e6}
	regions  = [...]string{"Northern", "Pacific", "Atlas", "Vertex", "Granite", "Helios", "Meridian"}
	sectors  = [...]string{"Energy", "Robotics", "Foods", "Logistics", "Biotech"}
)

// row's values are fixed functions of its index and of the tick at which they last changed.
type row struct {
	ui.Base
	index                 int
	symbol, name, volume  string
	priceTick, changeTick int
}

func newRow(i int) *row {
	var symbol [4]byte
	letters := (i*7919 + 1234) % 456976
	for k := range symbol {
		symbol[k], letters = byte('A'+letters%26), letters/26
	}
	volume := 1000 + i*4513%900000
	return &row{
		index:  i,
		symbol: string(symbol[:]),
		name:   fmt.Sprintf("%s %s Holdings %d", regions[i%len(regions)], sectors[i%len(sectors)], i),
		volume: fmt.Sprintf("%d,%03d", volume/1000, volume%1000),
	}
}

func (r *row) Render() ui.Child {
	cents := 1000 + r.index*7919%80000 + r.priceTick*37%10000
	change, sign, pill := (r.index*137+r.changeTick*3)%1000-500, '+', ui.RGB(0x1b6e3c)
	if change < 0 {
		change, sign, pill = -change, '-', ui.RGB(0x9b2c2c)
	}
	return ui.Row(
		ui.Box().Size(12, 12).Background(ui.RGB(swatches[r.index%len(swatches)])),
		ui.Text(r.symbol).Width(80),
		ui.Text(r.name).Grow(1),
		ui.Textf("%d.%02d", cents/100, cents%100).Width(100).TextAlign(ui.TextRight),
		ui.Box(ui.Textf("%c%d.%02d%%", sign, change/100, change%100)).Size(80, 16).Center().Radius(8).Background(pill),
		ui.Text(r.volume).Width(128).TextAlign(ui.TextRight),
	).Height(20).PaddingX(8).Gap(8).Align(ui.Center)
}
