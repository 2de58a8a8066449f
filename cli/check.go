package cli

import (
	"fmt"

	"github.com/relucert/relucert/props"
)

type checkCommand struct {
	IDs   []string `arg:"" optional:"" name:"id" help:"Lemmas to check, with what they rest on. The default is all."`
	Out   string   `short:"o" aliases:"output" placeholder:"FILE" help:"Save the certificate."`
	JSON  bool     `help:"Print the certificate as JSON."`
	Seed  uint64   `placeholder:"N" help:"Draw other random cases. The default is 1."`
	Cases int      `placeholder:"N" help:"Run this many random cases of each property. The default, and the least, is 100."`
}

func (checkCommand) Help() string {
	return `Each lemma gets a line with its verdict, its bound and the scope of that verdict. The errata follow.

Examples:

	relucert check
	relucert check square product -o cert.json`
}

func (c checkCommand) Run(s *invocation) error {
	if c.Cases != 0 && (c.Cases < props.MinCases || c.Cases > props.MaxCases) {
		return fmt.Errorf("--cases: %d is not between %d and the limit of %d", c.Cases, props.MinCases, props.MaxCases)
	}
	if err := s.mayWrite(c.Out); err != nil {
		return err
	}
	certificate, err := s.check(props.Options{IDs: c.IDs, Seed: c.Seed, Cases: c.Cases})
	if err != nil {
		return err
	}
	if c.JSON {
		fmt.Fprintf(s.stdout, "%s", encodeCertificate(certificate))
	} else {
		s.printCertificate(certificate)
	}
	if err := s.writeCertificate(c.Out, certificate); err != nil {
		return err
	}
	return statusOf(certificate.Verdict())
}

// check runs lemmas of the catalogue. A run that is interrupted has no certificate.
func (s *invocation) check(o props.Options) (props.Certificate, error) {
	ctx, stop := s.interruptible()
	defer stop()
	certificate, err := s.catalogue.Check(ctx, o)
	if err == nil && ctx.Err() != nil {
		err = stopped(ctx)
	}
	return certificate, err
}

// printCertificate prints a check's certificate for people.
func (s *invocation) printCertificate(certificate props.Certificate) {
	fmt.Fprint(s.stdout, certificate.Text(s.paint, func(id string) string {
		command := s.program + " check " + id
		if o := certificate.Options; o.Seed != 0 {
			command += fmt.Sprintf(" --seed %d", o.Seed)
		}
		if o := certificate.Options; o.Cases != 0 {
			command += fmt.Sprintf(" --cases %d", o.Cases)
		}
		return command
	}))
}
