// Package cache provides a map that is bounded in bytes and resists scans.
//
// A nearly empty cache admits everything. After that, a key must be offered
// twice within a short while to get in, so a stream of keys that never recur
// evicts nothing and leaves most of the budget unspent.
// Room is made by a clock hand that spares
// entries in proportion to their recent use.
package cache
