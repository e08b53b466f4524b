package uitest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/compositord/compositord/ipc"
)

// maxLines keeps the outline of a large tree readable.
const maxLines = 200

// outline lists the nodes that there is something to say about, and marks some.
func outline(top *ipc.TreeNode, marked []*ipc.TreeNode) string {
	var (
		out   strings.Builder
		lines int
		visit func(n *ipc.TreeNode, depth int)
	)
	visit = func(n *ipc.TreeNode, depth int) {
		if line := summary(n); line != "" {
			mark := " "
			if slices.Contains(marked, n) {
				mark = "*"
			}
			if lines++; lines <= maxLines {
				fmt.Fprintf(&out, "%s %s%s%s\n", mark, strings.Repeat("  ", depth), line, whereabouts(n.Place))
			}
			depth++
		}
		for i := range n.Children {
			visit(&n.Children[i], depth)
		}
	}
	visit(top, 0)
	if lines > maxLines {
		fmt.Fprintf(&out, "  and %d more\n", lines-maxLines)
	}
	return out.String()
}

// summary describes a node in a line, which is empty for a plain box.
func summary(n *ipc.TreeNode) string {
	var words []string
	say := func(when bool, format string, args ...any) {
		if when {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	say(n.Role != ipc.RoleNone, "%v", n.Role)
	say(n.Label != "" && n.Label != n.Text, "%.200q", n.Label)
	say(n.Text != "", "text %.200q", n.Text)
	say(n.ID != "", "#%s", n.ID)
	if n.Value != nil {
		say(true, "= %.200q", *n.Value)
	}
	say(n.Range != ipc.Range{}, "= %g", n.Range.Value)
	say(n.States != 0, "%v", n.States)
	say(n.Focused, "focused")
	say(n.Disabled && len(words) > 0, "disabled")
	return strings.Join(words, " ")
}

func whereabouts(p *ipc.Place) string {
	switch {
	case p.Hidden:
		return " (hidden)"
	case p.Seen == ipc.Rect{}:
		return " (out of sight)"
	}
	return fmt.Sprintf(" (%.5g×%.5g at %.5g,%.5g)", p.Bounds.Width, p.Bounds.Height, p.Bounds.X, p.Bounds.Y)
}

// mention names a node in a message.
func mention(n *ipc.TreeNode) string {
	if line := summary(n); line != "" {
		return line
	}
	if within := n.First(func(n *ipc.TreeNode) bool { return summary(n) != "" }); within != nil {
		return "the box around " + summary(within)
	}
	return "a box" + whereabouts(n.Place)
}
