package main

import (
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

func (p *program) manual() *cobra.Command {
	return &cobra.Command{
		Use:     "manual DIR",
		Short:   "Write a man page for each command",
		Long:    "Write a man page for each command into DIR. SOURCE_DATE_EPOCH sets their date.",
		Example: "  compositorctl manual ~/.local/share/man/man1",
		Args:    cobra.ExactArgs(1),
		RunE: p.action(func(command *cobra.Command, args []string) error {
			if err := os.MkdirAll(args[0], 0o777); err != nil {
				return err
			}
			command.Root().DisableAutoGenTag = true
			return doc.GenManTree(command.Root(), &doc.GenManHeader{Source: "compositord", Manual: "User Commands"}, args[0])
		}),
	}
}
