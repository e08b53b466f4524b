package bulk

import (
	"runtime"
	"unsafe"
)

// StepBytes is the most that is moved at once.
const StepBytes = 256 << 10

// Grow is [slices.Grow] in steps.
func Grow[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return Clone(s, max(len(s)+n, cap(s)+cap(s)/2))
}

// Clone returns a copy of s with the given capacity.
func Clone[T any](s []T, capacity int) []T {
	clone := make([]T, len(s), capacity)
	step := StepBytes/int(unsafe.Sizeof(*new(T))) + 1
	for at := 0; ; runtime.Gosched() {
		if at += copy(clone[at:], s[at:min(at+step, len(s))]); at == len(s) {
			return clone
		}
	}
}
