package report

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/notation"
)

// inline writes x exactly in LaTeX, without a built-up fraction: 3/8, or 5·2^-40.
func inline(x exact.Rat) string {
	if p, _, twos := x.Parts(); x.IsDyadic() && p.BitLen() == 1 && x.Sign() > 0 && twos < -3 {
		return fmt.Sprintf("2^{%d}", twos)
	}
	text := strings.Replace(x.String(), "*", ` \cdot `, 1)
	if base, exponent, raised := strings.Cut(text, "^"); raised {
		return base + "^{" + exponent + "}"
	}
	return text
}

// scientific turns 1.5e-9 into LaTeX.
func scientific(decimal string) string {
	if mantissa, exponent, found := strings.Cut(decimal, "e"); found {
		return mantissa + ` \cdot 10^{` + exponent + "}"
	}
	return decimal
}

// assignments writes the values of parameters in LaTeX, with long lists cut short.
func assignments(at props.Values) string {
	const longest = 6
	var parts []string
	for _, name := range at.Names() {
		var shown string
		if x, ok := at.Number(name); ok {
			shown = inline(x)
		} else {
			items := strings.Fields(strings.Trim(fmt.Sprint(at.Ints(name)), "[]"))
			if len(items) > longest {
				items = append(items[:longest-2], `\dots`, items[len(items)-1])
			}
			shown = "(" + strings.Join(items, ", ") + ")"
		}
		parts = append(parts, expr.Variable(name).LaTeX()+" = "+shown)
	}
	return strings.Join(parts, `,\ `)
}

// computedPattern matches what the runner writes in the language of formulas: a
// relation that fails, a number given to a parameter, and a power of numbers.
var computedPattern = sync.OnceValue(func() *regexp.Regexp {
	const number = `-?(?:(?:\d+\*)?\d+\^-?\d+|\d+(?:/\d+)?)\b`
	return regexp.MustCompile(`(^|: |but )([^:,]*[<=>][^:]*?)( fails, with)` +
		`|(^|[ (\[])(\w+=` + number + `|-?(?:\d+\*)?\d+\^-?\d+)([ ,:;)\]]|$)`)
})

// typeset quotes a computed scope or witness, and sets the formulas in it as
// mathematics. What does not parse stays as it is.
func typeset(computed string) notation.Text {
	var text notation.Text
	for {
		m := computedPattern().FindStringSubmatchIndex(computed)
		if m == nil {
			return text + notation.Quote(computed)
		}
		from, to := max(m[4], m[10]), max(m[5], m[11])
		text += notation.Quote(computed[:from]) + formula(computed[from:to])
		computed = computed[to:]
	}
}

func formula(source string) notation.Text {
	if relation, err := expr.ParseRelation(source); err == nil {
		link := relation.Links()[0]
		if x, isNumber := link.Right.Rational(); isNumber && !strings.Contains(source, " ") {
			return notation.Math(link.Left.LaTeX() + " " + link.Comparison.LaTeX() + " " + inline(x))
		}
		return notation.Math(relation.LaTeX())
	}
	if x, err := expr.ParseConstant(source); err == nil {
		return notation.Math(x.LaTeX())
	}
	return notation.Quote(source)
}
