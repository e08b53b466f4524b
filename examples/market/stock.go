package main

import "time"

// tick is one trade.
type tick struct {
	stock  int           // an index into the listing
	at     time.Duration // since the exchange opened
	price  float64
	shares int
}

// stock is what the terminal knows of a share. It belongs to the UI goroutine.
type stock struct {
	symbol, name, sector   string
	open, price, low, high float64
	volume, trades         int
	// recent is for the chart, and trend for the sparkline.
	recent, trend series
	tape          [tapeLength]tick // the last trades, newest first
	starred       bool
}

const (
	tapeLength = 6
	chartStep  = 500 * time.Millisecond
	chartSpan  = 2 * time.Minute
	trendStep  = 4 * time.Second
)

func newStock(symbol, name, sector string, open float64) *stock {
	return &stock{
		symbol: symbol, name: name, sector: sector, open: open, price: open, low: open, high: open,
		recent: newSeries(chartStep, open), trend: newSeries(trendStep, open),
	}
}

func (s *stock) record(t tick) {
	s.price, s.low, s.high = t.price, min(s.low, t.price), max(s.high, t.price)
	s.volume += t.shares
	s.trades++
	s.recent.record(t)
	s.trend.record(t)
	copy(s.tape[1:], s.tape[:])
	s.tape[0] = t
}

// change is the move since the opening, as a fraction.
func (s *stock) change() float64 { return s.price/s.open - 1 }

// series holds the last price of each step of time, over chartSpan.
type series struct {
	prices []float64
	step   time.Duration
	steps  time.Duration // from the opening to the last price
}

func newSeries(step time.Duration, price float64) series {
	s := series{prices: make([]float64, chartSpan/step+1), step: step}
	for i := range s.prices {
		s.prices[i] = price
	}
	return s
}

func (s *series) record(t tick) {
	last := len(s.prices) - 1
	if passed := int(min(t.at/s.step-s.steps, time.Duration(last))); passed > 0 {
		held := s.prices[last]
		for i := copy(s.prices, s.prices[passed:]); i < last; i++ {
			s.prices[i] = held
		}
		s.steps = t.at / s.step
	}
	s.prices[last] = t.price
}
