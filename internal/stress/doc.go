// Package stress holds the tests of a daemon that runs for long, or among hostile
// clients. They are brief by default; make soak and make bench-isolation run them in full.
package stress
