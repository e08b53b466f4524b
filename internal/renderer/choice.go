package renderer

import (
	"fmt"
	"slices"
)

// Choice says which painter to use. A pointer to one is a pflag.Value, and
// decodes from configuration files. The zero value is Auto.
type Choice uint8

// The choices.
const (
	Auto Choice = iota // a hardware adapter if there is one, and else the CPU painter
	GPU                // WebGPU on any adapter, software included
	CPU                // the CPU painter
)

var names = []string{Auto: "auto", GPU: "gpu", CPU: "cpu"}

func (c Choice) String() string { return names[c] }

// Type names the values in a flag's help.
func (Choice) Type() string { return "auto|gpu|cpu" }

// Set takes the choice called name.
func (c *Choice) Set(name string) error {
	i := slices.Index(names, name)
	if i < 0 {
		return fmt.Errorf("unknown renderer %q; use auto, gpu or cpu", name)
	}
	*c = Choice(i)
	return nil
}

// UnmarshalText is Set.
func (c *Choice) UnmarshalText(text []byte) error { return c.Set(string(text)) }
