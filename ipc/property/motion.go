package property

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/layout/style"
)

const (
	maxTransitions = 32
	maxAnimations  = 8
	maxIterations  = 1e6
	maxTime        = 24 * time.Hour
)

var (
	transitions = compoundType("a list of [property] duration [easing] [delay]; none", parseTransitions, sameItems[style.Transition])
	animations  = compoundType("a list of name duration [easing] [delay] [count] [direction] [fill] [paused]; none",
		parseAnimations, sameItems[style.Animation])

	timeUnits = map[string]time.Duration{"s": time.Second, "ms": time.Millisecond}
)

// parseTransitions gives no list for one in which nothing takes time.
func parseTransitions(ts terms, _ *scope) ([]style.Transition, error) {
	if ts.is("none") {
		return nil, nil
	}
	list, err := parseList(ts, maxTransitions, parseTransition)
	if !slices.ContainsFunc(list, func(t style.Transition) bool { return !t.Instant() }) {
		list = nil
	}
	return list, err
}

func parseTransition(ts terms) (t style.Transition, err error) {
	if t.Timing, ts, err = parseTiming(ts); err != nil {
		return t, err
	}
	if len(ts) == 0 || ts.is("all") {
		t.Properties = animated
		return t, nil
	}
	for _, name := range ts {
		if !name.isName() {
			return t, unexpected(name, "a property, an easing or a time in s or ms")
		}
	}
	if len(ts) > 1 {
		return t, fmt.Errorf("expected one property, found %s; commas separate transitions", suggest.Quote(ts.String()))
	}
	ids, err := Longhands(string(ts[0]))
	if err != nil {
		return t, errors.New(err.Error()) // not a NameError, which is about the declaration's own name
	}
	for _, id := range ids {
		if id.Animates() {
			t.Properties.Add(uint8(id))
		}
	}
	if t.Properties == (style.Properties{}) {
		return t, fmt.Errorf("%s cannot be animated", ts[0].quoted())
	}
	return t, nil
}

// parseAnimations leaves out those that have no name or take no time.
func parseAnimations(ts terms, _ *scope) ([]style.Animation, error) {
	list, err := parseList(ts, maxAnimations, parseAnimation)
	if list = slices.DeleteFunc(list, func(a style.Animation) bool { return a.Name == "" || a.Instant() }); len(list) == 0 {
		list = nil
	}
	return list, err
}

// parseAnimation follows CSS: a keyword is the name if its own part is taken.
func parseAnimation(ts terms) (a style.Animation, err error) {
	if a.Timing, ts, err = parseTiming(ts); err != nil {
		return a, err
	}
	count := ts.take(func(t term) bool { return t.isNumber() || t.is("infinite") })
	direction := ts.take(isOneOf("normal", "reverse", "alternate", "alternate-reverse"))
	fill := ts.take(isOneOf("none", "forwards", "backwards", "both"))
	a.Paused = ts.take(isOneOf("running", "paused")).is("paused")
	a.Reverse = isOneOf("reverse", "alternate-reverse")(direction)
	a.Alternate = isOneOf("alternate", "alternate-reverse")(direction)
	a.FillsBackwards = isOneOf("backwards", "both")(fill)
	a.FillsForwards = isOneOf("forwards", "both")(fill)
	switch {
	case count == "":
		a.Iterations = 1
	case count.is("infinite"):
		a.Iterations = style.Forever
	default:
		if a.Iterations, err = parseWithin(count, 0, maxIterations); err != nil {
			return a, fmt.Errorf("the iteration count: %w", err)
		}
	}
	if len(ts) == 0 || ts.is("none") {
		return a, nil
	}
	if len(ts) > 1 {
		return a, fmt.Errorf("expected one name, found %s; a time needs s or ms, and commas separate animations", suggest.Quote(ts.String()))
	}
	var quoted bool
	if a.Name, quoted = ts[0].unquote(); !quoted && !ts[0].isName() {
		return a, unexpected(ts[0], "the name of keyframes")
	}
	return a, nil
}

// RenameKeyframes returns a value of animation in which each name has gone through rename.
func (v Value) RenameKeyframes(rename func(string) string) Value {
	ts, _ := split(v.text)
	parts, err := ts.cut(",", maxAnimations)
	if v.kind != kindCSS || err != nil {
		return v
	}
	list := make([]string, len(parts))
	for i, part := range parts {
		a, _ := parseAnimation(part)
		// A name that is also a keyword comes after it.
		for at, t := range slices.Backward(part) {
			if quoted, _ := t.unquote(); a.Name != "" && (string(t) == a.Name || quoted == a.Name) {
				part[at] = term(rename(a.Name))
				break
			}
		}
		list[i] = part.String()
	}
	return CSS(strings.Join(list, ", "))
}

// take removes the first term that matches and returns it, or "".
func (ts *terms) take(match func(term) bool) term {
	at := slices.IndexFunc(*ts, match)
	if at < 0 {
		return ""
	}
	t := (*ts)[at]
	*ts = slices.Concat((*ts)[:at], (*ts)[at+1:])
	return t
}

// parseTiming reads the easing, the duration and the delay, and returns the other terms.
func parseTiming(ts terms) (timing style.Timing, rest terms, err error) {
	if timing.Easing, err = parseEasing(ts.take(isEasing)); err != nil {
		return timing, nil, err
	}
	duration := ts.take(func(t term) bool { return t.isTime() || t.is("auto") })
	if timing.Duration, err = parseTime(duration); err != nil {
		return timing, nil, err
	}
	switch {
	case timing.Duration < 0:
		return timing, nil, fmt.Errorf("the duration %s is negative", duration.quoted())
	case timing.Easing.Kind == style.EaseSpring && duration.isTime():
		return timing, nil, errors.New("a spring's duration follows from its physics; leave it out, or write auto before a delay")
	}
	timing.Delay, err = parseTime(ts.take(term.isTime))
	return timing, ts, err
}

func (t term) isTime() bool {
	_, unit, _ := t.dimension()
	return timeUnits[unit] != 0
}

// parseTime gives 0 for a term that is no time.
func parseTime(t term) (time.Duration, error) {
	n, unit, _ := t.dimension()
	if n *= float64(timeUnits[unit]); max(n, -n) > float64(maxTime) {
		return 0, fmt.Errorf("the time %s is longer than a day", t.quoted())
	}
	return time.Duration(n).Round(time.Microsecond), nil
}
