package fold

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/relu/internal/normal"
)

// This file evaluates the graph roughly, at a few points. What it finds steers
// the sweep and is never trusted. Products are rounded explicitly, so that all
// machines take the same steps.

const samples = 16

// A wave is a value at each sample point: at[i]·2^exp. The exponent is its own
// because 4^-1000 is no float64.
type wave struct {
	at  [samples]float64
	exp int
}

// A number is mantissa·2^exp.
type number struct {
	mantissa float64
	exp      int
}

func numberOf(x exact.Rat) number {
	mantissa, _ := x.Shift(-x.Log2()).Float64()
	return number{mantissa, x.Log2()}
}

// add adds c·v to w.
func (w *wave) add(c number, v *wave) {
	if c.mantissa == 0 || v.at == [samples]float64{} {
		return
	}
	exp, keep := c.exp+v.exp, 1.0
	if exp > w.exp || w.at == [samples]float64{} {
		keep, w.exp = math.Ldexp(1, min(w.exp-exp, 0)), exp
	}
	factor := math.Ldexp(c.mantissa, exp-w.exp)
	for i := range w.at {
		w.at[i] = float64(keep*w.at[i]) + float64(factor*v.at[i])
	}
}

// normalize brings the largest entry to between ½ and 1.
func (w *wave) normalize() {
	_, exp := math.Frexp(max(slices.Max(w.at[:]), -slices.Min(w.at[:]), 0x1p-900))
	factor := math.Ldexp(1, -exp)
	for i := range w.at {
		w.at[i] *= factor
	}
	w.exp += exp
}

// A hint is what the samples say about a node.
type hint struct {
	on, off bool // whether a kink was seen positive, and negative
	// pitch is about log₂ of how often a sum runs through its range while
	// the input crosses the box.
	pitch float64
}

// sample returns a hint for each live node.
func sample(nodes []normal.Node, live []bool, box exact.Box) []hint {
	random := rand.New(rand.NewPCG(1, 2))
	var ones wave
	for i := range ones.at {
		ones.at[i] = 1
	}
	// Each point has a direction too, and slopes are taken along it.
	values, slopes := make([]wave, len(nodes)), make([]wave, len(nodes))
	hints := make([]hint, len(nodes))
	for n, node := range nodes {
		value, slope := &values[n], &slopes[n]
		switch {
		case !live[n]:
		case node.Kind == normal.Input:
			var where, direction wave
			for i := range samples {
				where.at[i], direction.at[i] = random.Float64(), float64(2*random.IntN(2)-1)
			}
			width := numberOf(box.Side(n).Width())
			value.add(numberOf(box.Side(n).Lo), &ones)
			value.add(width, &where)
			slope.add(width, &direction)
		case node.Kind == normal.Sum:
			for _, t := range node.Terms {
				c := numberOf(t.Coef)
				value.add(c, &values[t.Node])
				slope.add(c, &slopes[t.Node])
			}
			// Every fold uses up a bit. Without fresh ones, all points would soon be 0.
			bits := random.Uint64()
			for i := range value.at {
				value.at[i] *= 1 + float64(float64(bits>>(4*i)&15)*0x1p-48)
			}
			value.normalize()
			slope.normalize()
			hints[n].pitch = pitch(value, slope)
		default:
			*value, *slope = values[node.Of], slopes[node.Of]
			value.add(numberOf(node.Threshold.Neg()), &ones)
			for i, y := range value.at {
				hints[n].on, hints[n].off = hints[n].on || y > 0, hints[n].off || y < 0
				if y <= 0 {
					value.at[i], slope.at[i] = 0, 0
				}
			}
		}
	}
	return hints
}

// pitch returns about log₂ of the steepest slope over the spread of the values.
func pitch(value, slope *wave) float64 {
	spread := slices.Max(value.at[:]) - slices.Min(value.at[:])
	if spread < 0x1p-30 {
		return 0
	}
	mantissa, exp := math.Frexp(max(slices.Max(slope.at[:]), -slices.Min(slope.at[:])) / spread)
	return float64(slope.exp-value.exp+exp) + 2*(mantissa-1)
}
