package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/compositord/compositord/internal/doctor"
)

func (p *program) doctor() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor [" + strings.Join(doctor.Names(), "|") + "]...",
		Short: "Say what is found and what is missing, and the fix",
		Long: `Try the daemon, the display, the buses, the GPU, the WebGPU library and the fonts, as this
environment has them. The daemon can do without any of the others, so the whole report has the
exit status 0. If some are named, only those are tried, and the status is 1 if one is missing.`,
		Example: `  compositorctl doctor
  compositorctl doctor daemon fonts >/dev/null || echo "not ready"`,
		Args:      cobra.OnlyValidArgs,
		ValidArgs: doctor.Names(),
	}
	asJSON := jsonFlag(command)
	command.RunE = p.action(func(command *cobra.Command, needed []string) (err error) {
		findings := doctor.Examine(command.Context(), p.socket, needed)
		if *asJSON {
			err = writeJSON(command.OutOrStdout(), findings, indent)
		} else {
			err = writeFindings(command.OutOrStdout(), findings)
		}
		var missing []string
		for _, f := range findings {
			if !f.Found {
				missing = append(missing, f.Name)
			}
		}
		if err == nil && len(needed) > 0 && len(missing) > 0 {
			err = fmt.Errorf("missing: %s", strings.Join(missing, ", "))
		}
		return err
	})
	return command
}

func writeFindings(w io.Writer, findings []doctor.Finding) error {
	out := newTable(w)
	for _, f := range findings {
		if f.Found {
			fmt.Fprintf(out, "%s\tfound\t%s\n", f.Name, printable(f.Detail))
		} else {
			fmt.Fprintf(out, "%s\tmissing\t%s\n\tfix:\t%s\n", f.Name, printable(f.Detail), printable(f.Fix))
		}
	}
	return out.Flush()
}
