package property

import (
	"errors"
	"fmt"
	"slices"

	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/layout/style"
)

const (
	maxSteps     = 10000
	maxOvershoot = 100
	// leastDecay refuses a spring that would keep frames coming for over a minute or so.
	leastDecay = 0.1
)

func bezier(x1, y1, x2, y2 float32) style.Easing {
	return style.Easing{Kind: style.EaseBezier, X1: x1, Y1: y1, X2: x2, Y2: y2}
}

var easings = map[string]style.Easing{
	"linear":      {},
	"ease":        bezier(0.25, 0.1, 0.25, 1),
	"ease-in":     bezier(0.42, 0, 1, 1),
	"ease-out":    bezier(0, 0, 0.58, 1),
	"ease-in-out": bezier(0.42, 0, 0.58, 1),
	"step-start":  {Kind: style.EaseSteps, Steps: style.Steps{Count: 1, JumpsAtStart: true}},
	"step-end":    {Kind: style.EaseSteps, Steps: style.Steps{Count: 1, JumpsAtEnd: true}},
}

// The codes of jumps are sets of these.
const (
	jumpAtStart = 1 << iota
	jumpAtEnd
)

var jumps = counted("jump-none jump-start jump-end jump-both", keyword{"start", jumpAtStart}, keyword{"end", jumpAtEnd})

func isEasing(t term) bool {
	name, _ := t.function()
	_, known := easings[t.lower()]
	return known || name != ""
}

// parseEasing gives the default, ease, for no term.
func parseEasing(t term) (easing style.Easing, err error) {
	if t == "" {
		t = "ease"
	}
	name, args := t.function()
	switch name {
	case "":
		return easings[t.lower()], nil
	case "cubic-bezier":
		easing, err = parseBezier(args)
	case "steps":
		easing, err = parseSteps(args)
	case "spring":
		easing, err = parseSpring(args)
	case "linear":
		return easing, unsupported("linear()")
	default:
		if name == "var" || slices.Contains(unsupportedFunctions, name) {
			return easing, unexpected(t, "an easing")
		}
		return easing, suggest.Unknown("function", name, []string{"cubic-bezier", "steps", "spring"})
	}
	if err != nil {
		err = fmt.Errorf("%s(): %w", name, err)
	}
	return easing, err
}

func parseWithin(t term, least, most float64) (float32, error) {
	n, err := plainNumbers.parse(t)
	if err != nil {
		return 0, err
	}
	return within(n, least, most)
}

func parseBezier(args terms) (style.Easing, error) {
	var p [4]float32
	args, err := args.arguments(len(p), len(p))
	for i := 0; i < len(p) && err == nil; i += 2 {
		if p[i], err = parseWithin(args[i], 0, 1); err == nil {
			p[i+1], err = parseWithin(args[i+1], -maxOvershoot, maxOvershoot)
		}
	}
	return bezier(p[0], p[1], p[2], p[3]), err
}

func parseSteps(args terms) (easing style.Easing, err error) {
	if args, err = args.arguments(1, 2); err != nil {
		return easing, err
	}
	count, err := parseInteger(args[0])
	if err != nil {
		return easing, err
	}
	ends, err := lookUp(jumps, "", string(append(args, "end")[1]))
	if err != nil {
		return easing, err
	}
	least := 1.0
	if ends == 0 {
		least = 2
	}
	_, err = within(float32(count), least, maxSteps)
	steps := style.Steps{Count: count, JumpsAtStart: ends&jumpAtStart != 0, JumpsAtEnd: ends&jumpAtEnd != 0}
	return style.Easing{Kind: style.EaseSteps, Steps: steps}, err
}

func parseSpring(args terms) (style.Easing, error) {
	n := [3]float32{2: 1}
	args, err := args.arguments(2, len(n))
	for i := 0; i < len(args) && err == nil; i++ {
		n[i], err = parseWithin(args[i], 0.001, 1e6)
	}
	spring := style.Spring{Stiffness: n[0], Damping: n[1], Mass: n[2]}
	if decay, _ := spring.Rates(); err == nil && decay < leastDecay {
		err = errors.New("it would take over a minute to come to rest; bring the damping nearer to 2√(stiffness × mass)")
	}
	return style.Easing{Kind: style.EaseSpring, Spring: spring}, err
}
