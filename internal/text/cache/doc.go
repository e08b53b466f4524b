// Package cache provides a map that is bounded in bytes and resists scans.
//
// While there is room, everything is admitted. Once the cache is full, a key
// must be offered twice within a short while to get in, so a stream of keys
// that never recur evicts nothing. Room is made by a clock hand that spares
// entries in proportion to their recent use.
package cache
