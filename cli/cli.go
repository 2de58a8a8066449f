// Package cli is the command line of relucert. A program that calls [Main] has
// every command, for the lemmas of its own catalogue.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/relucert/relucert/props"
)

// commands is the grammar of the command line. Each command has the methods
// Run(*session) error and Help() string, which ends with an example.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Check       checkCommand       `cmd:"" help:"Check the lemmas, and print their certificate."`
	Show        showCommand        `cmd:"" help:"Show one lemma with its claims, evidence and proofs."`
	Build       buildCommand       `cmd:"" help:"Build a lemma's network, or combine network files."`
	Info        infoCommand        `cmd:"" help:"Print the architecture and size of a network."`
	Eval        evalCommand        `cmd:"" help:"Evaluate a network exactly."`
	Certify     certifyCommand     `cmd:"" help:"Enclose the sup error of a network against a target."`
	Approximate approximateCommand `cmd:"" help:"Build a network for an analytic target, with a certified error."`
	Verify      verifyCommand      `cmd:"" help:"Establish a saved certificate again."`
	Grade       gradeCommand       `cmd:"" help:"Check submitted networks against a lemma or against limits."`
	Plot        plotCommand        `cmd:"" help:"Draw a network with its target and its error."`
	Cite        citeCommand        `cmd:"" help:"Print one sentence that cites a claim or a saved certificate."`
	Report      reportCommand      `cmd:"" help:"Write a LaTeX package, a handout, a web page and figures."`
	Help        helpCommand        `cmd:"" hidden:""`
}

const description = `Verify the approximation theory of ReLU networks, and certify the error of your own.

Exit status: 0 done, and what was claimed holds; 1 refuted or failed; 2 bad input; 3 undecided within the budget.`

// Main runs the command in the process's arguments, and exits with its status.
func Main(catalogue *props.Catalogue) {
	os.Exit(Run(context.Background(), catalogue, os.Args, os.Stdout, os.Stderr))
}

// Run runs one command and returns its exit status. The arguments start with
// the program's name, as [os.Args] do. The end of ctx acts as Ctrl-C.
func Run(ctx context.Context, catalogue *props.Catalogue, args []string, stdout, stderr io.Writer) int {
	results := bufio.NewWriter(stdout)
	s := &session{
		ctx: ctx, catalogue: catalogue, program: filepath.Base(args[0]),
		stdout: results, stderr: stderr, paint: paintFor(stdout),
	}
	err := s.run(args[1:])
	if unwritten := results.Flush(); unwritten != nil {
		err = unwritten
	}
	if err == nil {
		return 0
	}
	if message := err.Error(); message != "" {
		fmt.Fprintf(stderr, "%s: %s\n", s.program, oneLine(message))
	}
	if code, ok := errors.AsType[status](err); ok {
		return int(code)
	}
	return int(badInput)
}

// A session is one run of a command.
type session struct {
	ctx       context.Context
	catalogue *props.Catalogue
	program   string
	stdout    io.Writer // results
	stderr    io.Writer // errors and progress
	paint     props.Paint
	inputs    []string // the files read so far, which no output may replace
}

func (s *session) run(args []string) error {
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name(s.program), kong.Description(description), kong.Vars{"version": fullVersion()},
		kong.Writers(s.stdout, s.stderr), kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100}))
	if len(args) == 0 {
		args = []string{"--help"}
	}
	args, err := normalized(parser.Model, args)
	if err != nil {
		return err
	}
	parsed, err := parser.Parse(args)
	switch {
	case answered:
		return nil
	case err != nil:
		return err
	}
	return parsed.RunNode(parsed.Selected(), s)
}

type helpCommand struct {
	Command []string `arg:"" optional:""`
}

func (c helpCommand) Run(s *session) error { return s.run(append(c.Command, "--help")) }
