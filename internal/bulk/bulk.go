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

// Append is the built-in append of one value, in steps.
func Append[T any](s []T, value T) []T {
	if len(s) == cap(s) && len(s)*int(unsafe.Sizeof(value)) > StepBytes {
		s = Grow(s, 1)
	}
	return append(s, value)
}

// Extend is the built-in append of a slice, in steps.
func Extend[T any](s, values []T) []T {
	s = Grow(s, len(values))
	for step := StepBytes/int(unsafe.Sizeof(*new(T))) + 1; len(values) > step; values = values[step:] {
		s = append(s, values[:step]...)
		runtime.Gosched()
	}
	return append(s, values...)
}

// Clone returns a copy of s with the given capacity.
func Clone[T any](s []T, capacity int) []T { return Extend(make([]T, 0, capacity), s) }
