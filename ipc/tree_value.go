package ipc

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
