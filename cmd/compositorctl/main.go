package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	done = iota
	failed
	wrongUsage
)

func main() { os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// program holds what the commands share.
type program struct {
	socket string
	// started says that the command line was right, so an error is a failure.
	started bool
}

func execute(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	p := new(program)
	root := &cobra.Command{
		Use:   "compositorctl",
		Short: "Show scene files in compositord, and look inside it",
		Long: `Show scene files in compositord, draw and lay them out without it, and look inside it.

The exit status is 0 when done, 1 on failure and 2 for wrong usage.`,
		Example: `  compositorctl doctor
  compositorctl run --keep status.json </dev/null
  compositorctl top`,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(*cobra.Command, []string) error { return errors.New("a command is needed") },
	}
	root.PersistentFlags().StringVar(&p.socket, "socket", "",
		"the daemon's socket `path` (default $COMPOSITORD_SOCKET, or else compositord.sock in $XDG_RUNTIME_DIR, or else the system's)")
	root.AddCommand(alwaysJSON(p.run()), p.render(), alwaysJSON(p.layout()), alwaysJSON(p.schema()),
		p.stats(), p.tree(), p.screenshot(), p.top(), p.damage(), p.overlay(), p.doctor(), p.manual())
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	refuseMisuse(root)

	command, err := root.ExecuteC()
	switch {
	case err == nil:
		return done
	case p.started:
		fmt.Fprintln(stderr, "compositorctl:", printable(err.Error()))
		return failed
	}
	fmt.Fprintf(stderr, "compositorctl: %v\nUsage: %s\nRun %s --help for more.\n", err, command.UseLine(), command.CommandPath())
	return wrongUsage
}

// refuseMisuse adds cobra's own commands, which left alone answer a mistake with help and success.
func refuseMisuse(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "completion":
			command.RunE = func(*cobra.Command, []string) error { return errors.New("a shell is needed: bash, zsh or fish") }
		case "help":
			command.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		}
	}
}

// alwaysJSON lets a command that prints nothing else take --json, as the others do.
func alwaysJSON(command *cobra.Command) *cobra.Command {
	command.Flags().Bool("json", true, "print JSON, which is the only form")
	return command
}

// action makes work what a command does once its arguments and flags are found right.
func (p *program) action(work func(command *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		p.started = true
		return work(command, args)
	}
}

// outputFlag adds the flag that names the PNG to write.
func outputFlag(command *cobra.Command) *string {
	path := command.Flags().StringP("output", "o", "", "write the PNG to this `file`, or with - to standard output")
	cobra.CheckErr(command.MarkFlagRequired("output"))
	return path
}

func writePNG(command *cobra.Command, path string, png []byte) error {
	if path != "-" {
		return os.WriteFile(path, png, 0o666)
	}
	_, err := command.OutOrStdout().Write(png)
	return err
}
