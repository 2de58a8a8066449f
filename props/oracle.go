package props

import (
	"fmt"
	"math/big"
	"sync"

	"github.com/ALTree/bigfloat"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
)

// The oracle has no error bound, so it works at more than twice the precision
// of the enclosure that it is held against.
const (
	enclosureBits = 128
	oracleBits    = 2*enclosureBits + 64
)

// oracleTurn serialises calls of bigfloat, whose cache of π is not guarded.
var oracleTurn sync.Mutex

// consultOracle evaluates an irrational constant a second time, with bigfloat
// for exp, log and powers, and reports if the result is outside its enclosure.
func consultOracle(constant expr.Expr) error {
	if _, rational := constant.Rational(); rational {
		return nil
	}
	lo, hi, bounded := constant.Enclose(nil, enclosureBits).Ends()
	if !bounded || max(lo.Log2(), -lo.Log2()) > exact.MaxBits {
		return nil
	}
	oracleTurn.Lock()
	defer oracleTurn.Unlock()
	value := oracle(constant)
	if value == nil {
		return nil
	}
	slack := hi.Sub(lo).Add(hi.Abs().Shift(-enclosureBits))
	if value.Cmp(float(lo.Sub(slack))) < 0 || value.Cmp(float(hi.Add(slack))) > 0 {
		return fmt.Errorf("bigfloat puts %v at %.40g, outside its enclosure", constant, value)
	}
	return nil
}

func float(x exact.Rat) *big.Float { return new(big.Float).SetPrec(oracleBits).SetRat(x.Big()) }

// oracle returns the value of a constant, or nil for one outside bigfloat's range.
func oracle(e expr.Expr) *big.Float {
	if x, ok := e.Rational(); ok {
		return float(x)
	}
	args := make([]*big.Float, e.Op().Arity())
	for i := range args {
		if args[i] = oracle(e.Arg(i)); args[i] == nil || args[i].Sign() == 0 {
			return nil
		}
	}
	z := float(exact.Int(1))
	switch e.Op() {
	case expr.E:
		return oracleExp(z)
	case expr.Neg:
		return z.Neg(args[0])
	case expr.Add:
		return z.Add(args[0], args[1])
	case expr.Sub:
		return z.Sub(args[0], args[1])
	case expr.Mul:
		return z.Mul(args[0], args[1])
	case expr.Div:
		return z.Quo(args[0], args[1])
	case expr.Exp:
		return oracleExp(args[0])
	case expr.Log:
		return bigfloat.Log(args[0])
	case expr.Log2:
		return z.Quo(bigfloat.Log(args[0]), bigfloat.Log(float(exact.Int(2))))
	case expr.Pow:
		if args[0].Sign() > 0 && moderate(z.Mul(args[1], bigfloat.Log(args[0]))) {
			return bigfloat.Pow(args[0], args[1])
		}
	}
	return nil
}

func oracleExp(x *big.Float) *big.Float {
	if !moderate(x) {
		return nil
	}
	return bigfloat.Exp(x)
}

// moderate reports whether |x| ≤ 700. Past the range of float64, bigfloat's
// exponential loses all accuracy.
func moderate(x *big.Float) bool { return new(big.Float).Abs(x).Cmp(big.NewFloat(700)) <= 0 }
