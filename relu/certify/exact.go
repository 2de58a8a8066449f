package certify

import (
	"fmt"

	"github.com/relucert/relucert/relu/certify/internal/branch"
)

// refuseInexact returns an error if E is asked for exactly and cannot be had.
func (c *call) refuseInexact() error {
	if !c.wantsExact() {
		return nil
	}
	for _, r := range c.residuals {
		if r.quadratic == nil {
			return fmt.Errorf("%w for this target, only for one of degree at most 2 or a piecewise linear one, "+
				"with rational coefficients; give a tolerance above 0", ErrNotExact)
		}
	}
	if _, rational := c.domain.Box(); !rational {
		return fmt.Errorf("%w on a domain with an irrational end; give a tolerance above 0", ErrNotExact)
	}
	return nil
}

func (c *call) tryExact(*residual) bool { return false }

func (c *call) finishExactly(_ []*residual, e *branch.Engine, _ int) bool { return e.Result().Over }
