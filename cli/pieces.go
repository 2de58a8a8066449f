package cli

import (
	"errors"
	"fmt"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu"
)

// maxPieces limits the pieces that `info` lists.
const maxPieces = 100_000

// A piece is an interval on which every output is linear. An infinite end is nil.
type piece struct {
	From       *exact.Rat  `json:"from"`
	To         *exact.Rat  `json:"to"`
	Slopes     []exact.Rat `json:"slope"`
	Intercepts []exact.Rat `json:"intercept"`
}

func (c infoCommand) pieces(net relu.Network) ([]piece, error) {
	switch {
	case !c.Pieces && c.Domain != nil:
		return nil, errors.New("--domain needs --pieces")
	case !c.Pieces:
		return nil, nil
	case net.Inputs() != 1:
		return nil, fmt.Errorf("--pieces needs a network with one input, and %s has %d", c.File, net.Inputs())
	}
	var f relu.Piecewise
	var first, last *exact.Rat
	var err error
	if c.Domain == nil || c.Domain.IsLine() {
		f, err = net.Pieces(maxPieces)
	} else if box, ok := c.Domain.Box(); ok && box.Dim() == 1 {
		first, last = new(box.Side(0).Lo), new(box.Side(0).Hi)
		f, err = net.PiecesOn(box.Side(0), maxPieces)
	} else {
		return nil, errors.New("--domain: pieces are listed on one interval with rational ends")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; list a part of them with --domain", c.File, err)
	}
	pieces := make([]piece, f.Len())
	pieces[0].From, pieces[len(pieces)-1].To = first, last
	for i, lines := range f.Lines {
		if i > 0 {
			pieces[i-1].To, pieces[i].From = &f.Breaks[i-1], &f.Breaks[i-1]
		}
		for _, line := range lines {
			pieces[i].Slopes, pieces[i].Intercepts = append(pieces[i].Slopes, line.Slope), append(pieces[i].Intercepts, line.Intercept)
		}
	}
	return pieces, nil
}

func (s *invocation) printPieces(pieces []piece) {
	if len(pieces) == 0 {
		return
	}
	end := func(x *exact.Rat, infinite string) string {
		if x == nil {
			return infinite
		}
		return briefly(*x)
	}
	rows := [][]string{{"from", "to", "slope", "intercept"}}
	for _, p := range pieces {
		var slopes, intercepts []string
		for k := range p.Slopes {
			slopes, intercepts = append(slopes, briefly(p.Slopes[k])), append(intercepts, briefly(p.Intercepts[k]))
		}
		rows = append(rows, []string{end(p.From, "-inf"), end(p.To, "inf"), tuple(slopes), tuple(intercepts)})
	}
	fmt.Fprintf(s.stdout, "\n%s\n", count(len(pieces), "linear piece"))
	s.table(rows)
}

// briefly writes x if it is short, and else decimals that enclose it.
func briefly(x exact.Rat) string {
	if isShort(x) {
		return x.String()
	}
	return decimals(x, x)
}
