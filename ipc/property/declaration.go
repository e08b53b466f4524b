package property

import "github.com/compositord/compositord/layout/style"

// ID is a longhand property's number on the wire.
type ID uint8

// Declaration gives a property a value, always or in one state.
type Declaration struct {
	State    style.State // 0, or a single state
	Property ID
	Value    Value
}

// Value is a property's value in a comparable form. The zero value resets the property.
type Value struct{}
