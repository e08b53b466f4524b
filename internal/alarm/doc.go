// Package alarm wakes a process that sleeps between frames, once and on time.
//
// The runtime's timers do neither. Its poller sleeps in whole milliseconds, so it
// wakes early and sleeps again, and its monitor thread wakes for every timer too.
// Those wake-ups cost more than a small frame does. A timerfd needs one.
package alarm
