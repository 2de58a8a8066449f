package props

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props/notation"
)

func (p Param) symbol() string { return expr.Variable(p.name).LaTeX() }

// quantified returns the parameter as it stands after "for".
func (p Param) quantified() notation.Text {
	condition := p.symbol()
	if len(p.condition.Links()) > 0 {
		condition = p.condition.LaTeX()
	}
	switch _, defined := p.definition(); {
	case defined:
		return notation.Math(condition)
	case p.IsList():
		return notation.Math(fmt.Sprintf(`%s_1, \dots, %[1]s_{%s} \in \{1, \dots, %s\}`, condition, p.shape[0], p.shape[1]))
	case p.kind == choiceParam:
		var choices []string
		for _, v := range p.listedAfter(Values{}) {
			choices = append(choices, expr.Number(v.Rat(p.name)).LaTeX())
		}
		return notation.Math(condition + ` \in \{` + strings.Join(choices, ", ") + `\}`)
	case p.kind == integerParam:
		return "integer " + notation.Math(condition)
	default:
		return "real " + notation.Math(condition)
	}
}

// forAll returns the sentence that claims body for all parameters.
func (ps Params) forAll(body notation.Text) notation.Text {
	if len(ps) == 0 {
		return body + "."
	}
	return "For every " + ps.quantified() + ": " + body + "."
}

func (ps Params) quantified() notation.Text {
	var text notation.Text
	for i, p := range ps {
		if _, defined := p.definition(); defined {
			text += " with "
		} else if i > 0 {
			text += ", "
		}
		text += p.quantified()
	}
	return text
}

// everywhere is the scope of a proof.
func (ps Params) everywhere() string {
	if len(ps) == 0 {
		return "as stated"
	}
	return "all " + strings.NewReplacer("integer ", "", "real ", "").Replace(ps.quantified().Plain())
}

// listedScope is the scope of a certification on the grid and at further values.
func (ps Params) listedScope(onGrid bool, further []Values) string {
	if len(ps) == 0 {
		return "as stated"
	}
	var lists, parts []string
	for _, p := range ps {
		if _, defined := p.definition(); !defined {
			lists = append(lists, p.listing())
		}
	}
	if onGrid {
		parts = append(parts, strings.Join(lists, "; "))
	}
	for _, v := range further {
		parts = append(parts, v.String())
	}
	return strings.Join(parts, " and ")
}

func (p Param) listing() string {
	plain := func(latex string) string { return notation.Math(latex).Plain() }
	if p.IsList() {
		return p.name + " constant or cyclic"
	}
	items := make([]string, len(p.listed))
	for i, s := range p.listed {
		if items[i] = s.from.String(); !s.from.Equal(s.to) {
			items[i] += "…" + s.to.String()
		}
	}
	text := plain(p.symbol()) + " = " + strings.Join(items, ", ")
	if slices.ContainsFunc(p.condition.Variables(), func(name string) bool { return name != p.name }) {
		text += " where " + plain(p.condition.LaTeX())
	}
	return text
}
