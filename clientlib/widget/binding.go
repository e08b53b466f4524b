package widget

import "cmp"

// binding is a value that the user changes. Handlers read it afresh, so input that
// outruns the frames loses no step.
type binding[T comparable] struct {
	value    *T
	onChange func(T)
}

// bind stands in for a nil pointer with a value that lasts for one render.
func bind[T comparable](value *T, onChange func(T)) binding[T] {
	if value == nil {
		value = new(T)
	}
	return binding[T]{value, onChange}
}

func (b binding[T]) get() T { return *b.value }

func (b binding[T]) set(value T) {
	if value == *b.value {
		return
	}
	if *b.value = value; b.onChange != nil {
		b.onChange(value)
	}
}

func call(handler func()) {
	if handler != nil {
		handler()
	}
}

func clamp[T int | float32 | float64](value, least, most T) T { return max(least, min(value, most)) }

// bindOr stands in for a nil pointer with the widget's own state.
func bindOr[T comparable](value, own *T, onChange func(T)) binding[T] {
	return binding[T]{cmp.Or(value, own), onChange}
}
