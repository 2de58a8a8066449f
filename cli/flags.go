package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
)

// The types of flags' values. The parser puts the flag's name before their errors.
type (
	target   struct{ expr.Expr }
	constant struct{ expr.Expr }
	domain   struct{ expr.Domain }
	// A tolerance is a number ≥ 0.
	tolerance struct{ exact.Rat }
	// A point is numbers between commas, with or without brackets.
	point struct{ coordinates []exact.Rat }
	// An output is the number of one of a network's outputs, from 1. It is 0 if none is given.
	output int
	// A timeout is a duration, or a number of seconds.
	timeout struct{ time.Duration }
)

func (t *target) UnmarshalText(text []byte) (err error) {
	t.Expr, err = expr.ParseTarget(string(text))
	return err
}

func (c *constant) UnmarshalText(text []byte) (err error) {
	c.Expr, err = expr.ParseConstant(string(text))
	return err
}

func (d *domain) UnmarshalText(text []byte) (err error) {
	d.Domain, err = expr.ParseDomain(string(text))
	return err
}

func (t *tolerance) UnmarshalText(text []byte) (err error) {
	if t.Rat, err = exact.Parse(string(text)); err == nil && t.Sign() < 0 {
		return errors.New("it cannot be negative")
	}
	return err
}

func (p *point) UnmarshalText(text []byte) error {
	p.coordinates = nil
	for number := range strings.SplitSeq(strings.Trim(string(text), "()[] "), ",") {
		x, err := exact.Parse(number)
		if err != nil {
			return err
		}
		p.coordinates = append(p.coordinates, x)
	}
	return nil
}

func (o *output) UnmarshalText(text []byte) error {
	k, err := strconv.Atoi(string(text))
	if err != nil || k < 1 {
		return fmt.Errorf("%q is no output of a network, which are counted from 1; a file to write goes after -o", text)
	}
	*o = output(k)
	return nil
}

func (t *timeout) UnmarshalText(text []byte) (err error) {
	if t.Duration, err = time.ParseDuration(string(text)); err != nil {
		t.Duration, err = time.ParseDuration(string(text) + "s")
	}
	if err != nil || t.Duration < 0 {
		return fmt.Errorf("%q is no time limit; write it like 30, 0.5s or 10m, or 0 for none", text)
	}
	return nil
}

// expressions returns the targets of a repeated flag.
func expressions(targets []target) []expr.Expr {
	var all []expr.Expr
	for _, t := range targets {
		all = append(all, t.Expr)
	}
	return all
}
