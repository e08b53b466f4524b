package main

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"time"
)

// Companies are made up of a place and a trade.
var (
	places = strings.Fields(`Alder Arclight Aspen Basalt Beacon Beryl Birchwood Bluff Cairn Cedar Cobalt Corvus Crescent Delta
		Driftline Dune Eastgate Ember Estuary Fallow Fjord Flint Garnet Glacier Granite Harbor Heron Hollow Ibex Indigo Ironbark
		Jasper Juniper Keel Kestrel Lagoon Larch Lumen Marrow Meridian Mosaic Nettle Nimbus Northern Oakum Obsidian Orrery Pebble
		Polaris Prairie Quarry Quill Ridgeway Rowan Sable Saltmarsh Sequoia Summit Tamarack Thistle Tidal Tundra Umber Upland
		Valley Vesper Wharf Willow Wren Yarrow Zenith Zephyr`)
	sectors = []struct{ name, trades string }{
		{"Technology", "Software Networks Robotics Cloud Optics Devices"},
		{"Finance", "Bancorp Mutual Payments Capital Trust"},
		{"Health", "Pharma Biosciences Clinics Genomics Labs"},
		{"Energy", "Power Solar Wind Utilities"},
		{"Industry", "Aerospace Freight Materials Rail Shipping"},
		{"Consumer", "Foods Apparel Hotels Studios Outdoor"},
	}
)

// exchange simulates trading. It shares nothing with the terminal but its ticks.
type exchange struct {
	random *rand.Rand
	prices []float64
	fair   []float64 // what each price is drawn back to
}

// newExchange lists count stocks, which have traded for a chart's span already.
func newExchange(random *rand.Rand, count int) (*exchange, []*stock) {
	e, stocks := &exchange{random: random}, companies(random)[:count]
	for i, s := range stocks {
		e.fair = append(e.fair, s.open*(1+0.014*random.NormFloat64()))
		e.prices = append(e.prices, (s.open+e.fair[i])/2)
		for at := time.Duration(0); at <= chartSpan; at += chartStep {
			s.record(e.next(i, at, chartStep))
		}
	}
	return e, stocks
}

// companies returns every company, in a random order.
func companies(random *rand.Rand) (all []*stock) {
	taken := map[string]bool{}
	for _, place := range places {
		for _, sector := range sectors {
			for trade := range strings.FieldsSeq(sector.trades) {
				symbol := strings.ToUpper(place[:3] + trade[:1])
				for taken[symbol] {
					symbol = symbol[:3] + string(rune('A'+random.IntN(26)))
					if taken[symbol] {
						symbol = symbol[:2] + string(rune('A'+random.IntN(26))) + symbol[3:]
					}
				}
				taken[symbol] = true
				all = append(all, newStock(symbol, place+" "+trade, sector.name, 24*math.Exp(3.4*random.Float64())))
			}
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// next moves a price as far as it wanders in some time.
func (e *exchange) next(stock int, at, passed time.Duration) tick {
	const volatility, pull = 0.0009, 0.015 // in a second
	price, seconds := &e.prices[stock], passed.Seconds()
	*price += *price*volatility*math.Sqrt(seconds)*e.random.NormFloat64() + pull*seconds*(e.fair[stock]-*price)
	return tick{stock, at, math.Round(*price*100) / 100, 1 + int(e.random.ExpFloat64()*40_000 / *price)}
}

// trade sends ticks until ctx ends. If they are taken too slowly, it trades less.
func (e *exchange) trade(ctx context.Context, ticks chan<- tick, perSecond int) {
	const rounds = 50 // a second
	opened, clock := time.Now().Add(-chartSpan), time.NewTicker(time.Second/rounds)
	defer clock.Stop()
	between := time.Second * time.Duration(len(e.prices)) / time.Duration(perSecond) // two trades of one stock
	for ctx.Err() == nil {
		at := time.Since(opened)
		for range perSecond / rounds {
			select {
			case ticks <- e.next(e.random.IntN(len(e.prices)), at, between):
			case <-ctx.Done():
			}
		}
		select {
		case <-clock.C:
		case <-ctx.Done():
		}
	}
}
