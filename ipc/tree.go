package ipc

// TreeNode is a node as laid out, in unscrolled logical pixels. X and Y run
// from the parent's border box.
type TreeNode struct {
	ID     string  `json:"id,omitempty"` // the name that the client gave it
	Node   NodeID  `json:"node"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Text   string  `json:"text,omitempty"`
	Value  *string `json:"value,omitempty"` // of an editor that is not secret
	// Semantics has its defaults filled in.
	Semantics
	Focused bool `json:"focused,omitempty"`
	// Disabled says that the node or one around it is.
	Disabled bool `json:"disabled,omitempty"`
	// Place is left out unless it is asked for.
	Place    *Place     `json:"place,omitempty"`
	Children []TreeNode `json:"children"`
}

// Place says where a node is on screen, as of the last frame.
type Place struct {
	// Birth tells the node from others that have had its id.
	Birth uint32 `json:"birth"`
	// Hidden says that no scrolling would show it: it is not displayed, is
	// invisible, or lies in a popup that is not open.
	Hidden bool `json:"hidden,omitempty"`
	// Bounds encloses its border box, after scrolling and transforms. Seen is the
	// part of that within the window and all clips. Both are zero if that is nothing.
	Bounds Rect `json:"bounds,omitzero"`
	Seen   Rect `json:"seen,omitzero"`
}

// Rect is a rectangle in logical pixels from a window's top left corner.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// ControlValue returns what a control holds, or nil if n is none or holds nothing:
//   - the text of an editor that is not secret
//   - whether a checkbox or a switch is on
//   - the number of whatever has a range
//   - the name of what is chosen in a select, a radio group or a tab list
func (n *TreeNode) ControlValue() any {
	switch {
	case n.Value != nil:
		return *n.Value
	case n.Role == RoleCheckbox || n.Role == RoleSwitch:
		return n.States&StateChecked != 0
	case n.Role == RoleSlider || n.Range != Range{}:
		return n.Range.Value
	case n.Role == RoleRadioGroup || n.Role == RoleTabList:
		if chosen := n.First(func(n *TreeNode) bool { return n.States&(StateChecked|StateSelected) != 0 }); chosen != nil {
			return chosen.Label
		}
	case n.Role == RoleSelect:
		// A placeholder is a label.
		if shown := n.First(func(n *TreeNode) bool { return n.Text != "" && n.Role != RoleLabel }); shown != nil {
			return shown.Text
		}
	}
	return nil
}

// First returns the first node that passes a test, from n downwards in the order of the tree, or nil.
func (n *TreeNode) First(passes func(*TreeNode) bool) *TreeNode {
	if passes(n) {
		return n
	}
	for i := range n.Children {
		if found := n.Children[i].First(passes); found != nil {
			return found
		}
	}
	return nil
}
