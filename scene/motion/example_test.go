package motion_test

import (
	"fmt"
	"time"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/motion"
)

func Example() {
	fade := style.Transition{Timing: style.Timing{Duration: time.Second}}
	fade.Properties.Add(uint8(property.Opacity))
	parent, from, to := style.Default(), style.Default(), style.Default()
	to.Paint.Opacity, to.Motion.Transitions = 0, []style.Transition{fade}

	var state motion.State
	ctx := &motion.Context{Now: time.Now()}
	state.Retarget(ctx, &from, &to, &parent)

	ctx.Now = ctx.Now.Add(time.Second / 4)
	shown := to
	state.Apply(ctx, &shown)
	fmt.Println(shown.Paint.Opacity)
	// Output: 0.75
}
