// Package notation holds prose with mathematics in it, written once and shown
// in every format: on a terminal, in LaTeX, in Markdown and in HTML.
package notation

import (
	"fmt"
	"strings"
)

// A Text is prose in which mathematics stands between dollar signs, in the
// part of LaTeX that both KaTeX and pdflatex with amsmath and amssymb know.
// In the prose, \$ is a dollar sign and \\ a backslash.
//
// Mathematics that [Text.Check] rejects is shown as prose, so that no Text can
// carry a command such as \input into a document.
type Text string

// Quote returns the Text that shows s as it is, in every format.
func Quote(s string) Text {
	return Text(strings.NewReplacer(`\`, `\\`, `$`, `\$`).Replace(s))
}

// Math returns the Text that consists of one formula.
func Math(latex string) Text { return Text("$" + latex + "$") }

// A Span is a stretch of prose, free of escapes, or one formula in LaTeX,
// without its dollar signs.
type Span struct {
	Content string
	Math    bool
}

// Spans cuts t into prose and formulas.
func (t Text) Spans() []Span {
	var spans []Span
	for _, s := range t.scan() {
		spans = append(spans, s.Span)
	}
	return spans
}

// Check reports the first unbalanced dollar sign or brace, or unknown command.
func (t Text) Check() error {
	for _, s := range t.scan() {
		if s.fault != nil {
			return s.fault
		}
	}
	return nil
}

// Plain returns t as Unicode text for a terminal.
func (t Text) Plain() string {
	return t.render(printable, func(s scanned) string { return s.formula.plain(true) })
}

// LaTeX returns t for pdflatex with amsmath and amssymb. The result is ASCII.
func (t Text) LaTeX() string {
	return t.render(latexProse, func(s scanned) string { return "$" + s.Content + "$" })
}

// Markdown returns t as one line of Markdown, which may stand in a table.
func (t Text) Markdown() string {
	return t.render(markdownProse, func(s scanned) string { return "$" + markdownMath(s.Content) + "$" })
}

func (t Text) render(prose func(string) string, math func(scanned) string) string {
	var b strings.Builder
	for _, s := range t.scan() {
		if s.Math {
			b.WriteString(math(s))
		} else {
			b.WriteString(prose(s.Content))
		}
	}
	return b.String()
}

// A scanned span has its parsed formula, or the reason why it is faulty.
type scanned struct {
	Span
	formula row
	fault   error
}

func (t Text) scan() []scanned {
	var spans []scanned
	for rest := string(t); rest != ""; {
		if rest[0] != '$' {
			end := nextDollar(rest)
			spans, rest = append(spans, scanProse(rest[:end])), rest[end:]
			continue
		}
		end := 1 + nextDollar(rest[1:])
		if end == len(rest) {
			fault := fmt.Errorf(`the dollar sign of %q is not closed; write \$ for a dollar`, rest)
			return append(spans, scanned{Span: Span{Content: rest}, fault: fault})
		}
		spans, rest = append(spans, scanMath(rest[1:end])), rest[end+1:]
	}
	return spans
}

// nextDollar returns the index of the first unescaped dollar sign, or len(s).
func nextDollar(s string) int {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '$':
			return i
		}
	}
	return len(s)
}

func scanProse(source string) scanned {
	s := scanned{Span: Span{Content: strings.NewReplacer(`\\`, `\`, `\$`, `$`).Replace(source)}}
	if strings.Contains(strings.NewReplacer(`\\`, "", `\$`, "").Replace(source), `\`) {
		s.fault = fmt.Errorf(`%q has a command outside dollar signs; write \\ for a backslash`, source)
	}
	return s
}

func scanMath(source string) scanned {
	formula, latex, err := parse(source)
	if err != nil {
		return scanned{Span: Span{Content: "$" + source + "$"}, fault: fmt.Errorf("in $%s$: %w", source, err)}
	}
	return scanned{Span: Span{Content: latex, Math: true}, formula: formula}
}
