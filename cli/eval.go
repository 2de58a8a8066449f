package cli

import (
	"errors"
	"fmt"

	"github.com/relucert/relucert/exact"
)

type evalCommand struct {
	File string  `arg:"" help:"A network, in JSON or ONNX."`
	At   []point `required:"" sep:"none" placeholder:"POINT" help:"An exact number for each input, between commas."`
	JSON bool    `help:"Print JSON."`
}

func (evalCommand) Help() string {
	return `Each output gets a line. A long value is followed by decimals that enclose it.

Example:

	relucert eval product.json --at 1/3,-1/2`
}

func (c evalCommand) Run(s *invocation) error {
	if len(c.At) > 1 {
		return errors.New("--at takes one point; write its coordinates between commas, like 1/3,-1/2")
	}
	file, err := s.loadExact(c.File)
	if err != nil {
		return err
	}
	x := c.At[0].coordinates
	if len(x) != file.Net.Inputs() {
		return fmt.Errorf("--at: %s has %s, but the point has %s", c.File, count(file.Net.Inputs(), "input"), count(len(x), "coordinate"))
	}
	value := file.Net.Eval(x...)
	if c.JSON {
		return printJSON(s, struct {
			Value []exact.Rat `json:"value"`
			Notes []string    `json:"notes,omitempty"`
		}{value, file.Notes})
	}
	s.note(c.File, file)
	for _, y := range value {
		if isShort(y) {
			fmt.Fprintln(s.stdout, y)
		} else {
			fmt.Fprintln(s.stdout, y, "in", decimals(y, y))
		}
	}
	return nil
}
