package report

import (
	"fmt"
	"io"
	"strings"
	"text/template"

	"github.com/relucert/relucert/props/notation"
)

// templateFuncs returns what the templates of every format may call. A
// template shows a notation.Text with text, and a plain string with plain.
func templateFuncs[Markup any](show func(notation.Text) Markup) map[string]any {
	return map[string]any{
		"text":    show,
		"plain":   func(s string) Markup { return show(notation.Quote(s)) },
		"typeset": func(s string) Markup { return show(typeset(s)) },
		"count": func(n int, one, many string) string {
			if n == 1 {
				return "1 " + one
			}
			return fmt.Sprintf("%d %s", n, many)
		},
	}
}

func writeLaTeX(w io.Writer, name string, doc document) error {
	t, err := template.New(name).Delims("<<", ">>").Funcs(templateFuncs(notation.Text.LaTeX)).
		Funcs(template.FuncMap{"id": latexID}).ParseFS(templates, "templates/"+name)
	if err != nil {
		return err
	}
	return t.Execute(w, doc)
}

// latexID returns an id as the macros take it: with a hyphen for each
// character that is not safe in the name of a command.
func latexID(id string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("/._", r) {
			return r
		}
		return '-'
	}, id)
}

func writeMarkdown(w io.Writer, name string, doc document) error {
	t, err := template.New(name).Funcs(templateFuncs(notation.Text.Markdown)).ParseFS(templates, "templates/"+name)
	if err != nil {
		return err
	}
	return t.Execute(w, doc)
}
