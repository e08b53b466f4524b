// Package motion works out what transitions, springs and keyframes make of a
// node's style at a given time.
//
// It is a model with no clock. A [State] changes only in [State.Retarget], when
// the node's own style does. All else is a function of the state and a time, so a
// frame is the same however many were drawn before it:
//
//	state.Retarget(ctx, &old, &current, parent)
//	shown := current
//	state.Apply(ctx, &shown)
//	wake := state.Next(ctx.Now)
//
// A transition is played as an animation with two keyframes. The property table
// says which properties can be animated, and within what range.
package motion
