package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/compositord/compositord/internal/doctor"
)

func (p *program) doctor() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Say what is found and what is missing, and the fix",
		Long: `Try the daemon, the display, the buses, the GPU, the WebGPU library and the fonts, as this
environment has them. The daemon can do without any of the others, so the exit status is 0
whatever is found.`,
		Example: `  compositorctl doctor
  compositorctl doctor --json | jq -e '.[] | select(.name == "gpu") | .found'`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	asJSON := jsonFlag(command)
	command.RunE = p.action(func(command *cobra.Command, _ []string) error {
		findings := doctor.Examine(command.Context(), p.socket)
		if *asJSON {
			return writeJSON(command.OutOrStdout(), findings, indent)
		}
		out := newTable(command.OutOrStdout())
		for _, f := range findings {
			if f.Found {
				fmt.Fprintf(out, "%s\tfound\t%s\n", f.Name, printable(f.Detail))
			} else {
				fmt.Fprintf(out, "%s\tmissing\t%s\n\tfix:\t%s\n", f.Name, printable(f.Detail), printable(f.Fix))
			}
		}
		return out.Flush()
	})
	return command
}
