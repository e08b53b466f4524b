package scenefile

import (
	"encoding/json"

	ui "github.com/compositord/compositord/clientlib"
)

// Event is something that a scene tells its script. As JSON, it is one line.
type Event struct {
	Kind   EventKind   `json:"event"`
	Window ui.WindowID `json:"window,omitempty"`
	ID     string      `json:"id,omitempty"`
	// Value is a string, a float64, a bool or a []string, as the control has it.
	Value any    `json:"value,omitempty"`
	Key   string `json:"key,omitempty"`
	*Point
	*Size
	Row     *int            `json:"row,omitempty"`
	AtEnd   bool            `json:"end,omitempty"`
	Sync    json.RawMessage `json:"sync,omitempty"`
	File    string          `json:"file,omitempty"`
	Line    int             `json:"line,omitempty"`
	Message string          `json:"message,omitempty"`
}

// Point is the pointer's place in a node, how far the node is scrolled, or how far the wheel has turned.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Size is a node's, in logical pixels.
type Size struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// EventKind says what happened, and so which fields of an [Event] are set.
type EventKind string

// The kinds of event that need no asking. A node's key "on" names further ones.
const (
	Ready    EventKind = "ready"    // the first frame of Window is presented, or a restart has changed its id
	Click    EventKind = "click"    // on the node ID, or a descendant without an id
	Change   EventKind = "change"   // the user has given the control ID a Value
	Submit   EventKind = "submit"   // the user has pressed Enter in the field ID, which holds Value
	Choose   EventKind = "choose"   // the user has picked Value in the menu, dialog, toast, list or table ID
	Dismiss  EventKind = "dismiss"  // the user has closed the popup or dialog ID
	Shortcut EventKind = "shortcut" // the user has pressed Key, one of the shortcuts of ID
	Synced   EventKind = "synced"   // the updates before the line with Sync are presented
	Reloaded EventKind = "reloaded" // the edited File is presented
	Failed   EventKind = "error"    // Line, of File or else of the updates, changed nothing
	Closed   EventKind = "close"    // the user has closed the window
)
