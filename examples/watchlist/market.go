package main

import (
	"math"
	"math/rand/v2"
	"strings"
)

// listings are made-up companies, as symbol and name.
const listings = `ALDR Alder Semiconductor
ARCL Arclight Power
BRYL Beryl Biosciences
BSLT Basalt Materials
CBLT Cobalt Networks
CDRW Cedarwood Homes
CRVS Corvus Aerospace
DLTF Deltaform Printing
DRFT Driftline Shipping
EMBR Ember Storage
FJRD Fjord Seafoods
FLNT Flint Security
GLCR Glacier Cloud
GRNT Granite Mutual
HLIO Helios Solar
HRBR Harbor Payments
IBEX Ibex Outdoor
JNPR Juniper Foods
KSTL Kestrel Airways
LMNA Lumina Optics
LRCH Larch Paper
MRDN Meridian Freight
MSAC Mosaic Studios
NMBS Nimbus Software
NRTH Northern Rail
OBSD Obsidian Mining
ORRY Orrery Satellites
PLRS Polaris Marine
QRTZ Quartz Instruments
RDGE Ridgeway Motors
SBLE Sable Apparel
SQIA Sequoia Health
TDAL Tidal Energy
TNDR Tundra Logistics
UMBR Umber Coffee
VRTX Vertex Robotics
VSPR Vesper Hotels
WLLW Willow Pharma
YRRW Yarrow Farms
ZPHR Zephyr Wind`

// A history holds this many prices, each the last of this many trades.
const (
	historyLength  = 96
	tradesPerPoint = 4
)

// stock is a simulated share.
type stock struct {
	symbol, name string
	open         float64
	history      []float64 // the last is the price now
	trades       int
}

func newMarket(r *rand.Rand) []*stock {
	var stocks []*stock
	for line := range strings.Lines(listings) {
		symbol, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		open := 12 * math.Exp(4*r.Float64())
		s := &stock{symbol: symbol, name: name, open: open, history: []float64{open}}
		for len(s.history) < historyLength {
			s.trade(r)
		}
		stocks = append(stocks, s)
	}
	return stocks
}

// trade takes a step of a random walk that is drawn gently back to the opening price.
func (s *stock) trade(r *rand.Rand) {
	price := s.price() * (1 + 0.0014*r.NormFloat64() - 0.001*s.change())
	if s.trades++; s.trades%tradesPerPoint == 1 {
		s.history = append(s.history[max(0, len(s.history)+1-historyLength):], price)
	}
	s.history[len(s.history)-1] = price
}

func (s *stock) price() float64 { return s.history[len(s.history)-1] }

// change is the move since the opening, as a fraction.
func (s *stock) change() float64 { return s.price()/s.open - 1 }
