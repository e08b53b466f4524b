package scale

import (
	"fmt"
	"strconv"
)

const least, most = 0.25, 8

// Flag is a scale. A pointer to one is a pflag.Value.
type Flag float64

func (f Flag) String() string { return fmt.Sprint(float64(f)) }

// Type names the value in a flag's help.
func (Flag) Type() string { return "number" }

// Set takes a scale within the range that windows support.
func (f *Flag) Set(text string) error {
	if value, err := strconv.ParseFloat(text, 64); err == nil && value >= least && value <= most {
		*f = Flag(value)
		return nil
	}
	return fmt.Errorf("a scale is a number from %v to %v", least, most)
}
