// Package inspect measures what looking into a daemon costs an animation in it.
// Its test is the benchmark; run it with make bench-inspect.
package inspect
