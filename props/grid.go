package props

import (
	"cmp"
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
)

// extend adds p to values of the earlier parameters, in each admitted way
// among the choices.
func (p Param) extend(earlier []Values, choices func(Values) []Values) []Values {
	var extended []Values
	for _, v := range earlier {
		extended = append(extended, choices(v)...)
	}
	return slices.DeleteFunc(distinct(extended), func(v Values) bool { return !p.admits(v) })
}

func distinct(list []Values) []Values {
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(v Values) bool {
		key := v.String()
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// grid returns the listed values, where those given replace a parameter's own.
func (ps Params) grid(given Values) []Values {
	grid := []Values{{}}
	for _, p := range ps {
		grid = p.extend(grid, func(v Values) []Values {
			if b, found := given.find(p.name); found {
				return []Values{v.with(b)}
			}
			return p.listedAfter(v)
		})
	}
	return grid
}

func (p Param) listedAfter(v Values) []Values {
	if p.IsList() {
		cyclic := make([]int, v.Int(p.shape[0]))
		for k := range cyclic {
			cyclic[k] = 1 + k%v.Int(p.shape[1])
		}
		return []Values{v.WithList(p.name, slices.Repeat([]int{1}, len(cyclic))...), v.WithList(p.name, cyclic...)}
	}
	var extended []Values
	for _, s := range p.listed {
		to := Must(s.to.Exact(v.numbers()))
		for x := Must(s.from.Exact(v.numbers())); x.Cmp(to) <= 0; x = x.Add(exact.Int(1)) {
			extended = append(extended, v.With(p.name, x))
		}
	}
	return extended
}

// smallest returns up to count values with small integers, the smallest first.
func (ps Params) smallest(count int) []Values {
	const steps = 12 // values of each integer
	height := func(v Values) (sum exact.Rat) {
		for _, p := range ps {
			if p.kind == integerParam && v.Has(p.name) {
				sum = sum.Add(v.Rat(p.name).Abs())
			}
		}
		return sum
	}
	small := []Values{{}}
	for _, p := range ps {
		small = p.extend(small, func(v Values) []Values { return p.firstAfter(v, steps) })
		slices.SortStableFunc(small, func(v, w Values) int { return height(v).Cmp(height(w)) })
		small = small[:min(count, len(small))]
	}
	return small
}

func (p Param) firstAfter(v Values, count int) []Values {
	if _, defined := p.definition(); defined || p.kind != integerParam {
		return p.listedAfter(v)
	}
	var extended []Values
	lo, hi := p.integers(v)
	for n := lo; n <= min(hi, lo+count-1); n++ {
		extended = append(extended, v.With(p.name, exact.Int(n)))
	}
	return extended
}

// bounds returns the rational ends that the condition gives p, where it does.
func (p Param) bounds(v Values) (lo, hi *exact.Rat) {
	for _, link := range p.condition.Links() {
		other, sign := link.Right, 1 // the sign of left − right when p is above the other side
		if link.Right.Name() == p.name {
			other, sign = link.Left, -1
		} else if link.Left.Name() != p.name {
			continue
		}
		if end, err := other.Exact(v.numbers()); err == nil {
			if !link.Comparison.Holds(-sign) {
				lo = &end
			}
			if !link.Comparison.Holds(sign) {
				hi = &end
			}
		}
	}
	return lo, hi
}

// integers returns the range from which an integer parameter is drawn.
func (p Param) integers(v Values) (lo, hi int) {
	const margin, unlisted = 8, 200
	from, to := p.bounds(v)
	lo = -margin
	if from != nil {
		lo = mustInt(p.name, from.Ceil())
	}
	hi = lo + unlisted
	if listed := p.listedAfter(v); len(listed) > 0 {
		hi = margin + slices.MaxFunc(listed, func(v, w Values) int { return v.Rat(p.name).Cmp(w.Rat(p.name)) }).Int(p.name)
	}
	hi = max(lo, cmp.Or(p.drawLimit, hi))
	if to != nil && (p.drawLimit == 0 || to.Cmp(exact.Int(hi)) < 0) {
		hi = mustInt(p.name, exact.Min(to.Floor(), exact.Int(max(hi, MaxInteger))))
	}
	return lo, hi
}

// Draw draws values for which the statement is claimed, listed or not.
func (ps Params) Draw(t *rapid.T) Values {
	var v Values
	for _, p := range ps {
		if definition, defined := p.definition(); defined {
			v = v.With(p.name, Must(definition.Exact(v.numbers())))
		} else {
			v = v.with(p.values(t, v).Filter(func(b binding) bool { return p.admits(v.with(b)) }).Draw(t, p.name))
		}
	}
	return v
}

func (p Param) values(t *rapid.T, v Values) *rapid.Generator[binding] {
	if p.IsList() {
		length := v.Int(p.shape[0])
		lists := rapid.SliceOfN(rapid.IntRange(1, v.Int(p.shape[1])), length, length)
		return rapid.Map(lists, func(list []int) binding { return binding{p.name, exact.Ints(list...), true} })
	}
	var numbers *rapid.Generator[exact.Rat]
	switch lo, hi := p.bounds(v); {
	case p.kind == integerParam:
		from, to := p.integers(v)
		if from > to {
			t.Skip(fmt.Sprintf("no %s at %v", p.name, v))
		}
		numbers = rapid.Map(rapid.IntRange(from, to), exact.Int)
	case lo != nil && hi != nil:
		numbers = Within(exact.Range{Lo: *lo, Hi: *hi})
	case lo != nil:
		numbers = rapid.Map(Rational(), func(x exact.Rat) exact.Rat { return lo.Add(x.Abs()) })
	case hi != nil:
		numbers = rapid.Map(Rational(), func(x exact.Rat) exact.Rat { return hi.Sub(x.Abs()) })
	default:
		numbers = Rational()
	}
	return rapid.Map(numbers, func(x exact.Rat) binding { return binding{name: p.name, value: []exact.Rat{x}} })
}

// mustBind panics if a formula uses a name that is neither a parameter nor free.
func (ps Params) mustBind(names []string, free func(name string) bool) {
	for _, name := range names {
		if !free(name) && !slices.ContainsFunc(ps, func(p Param) bool { return p.name == name && !p.IsList() }) {
			panic(fmt.Errorf("%s is not a parameter of the statement", name))
		}
	}
}

func nothing(string) bool { return false }

func isInput(name string) bool {
	_, ok := expr.InputIndex(name)
	return ok
}
