package report_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/cli/report"
	"github.com/relucert/relucert/internal/testenv"
)

// run runs a program of TeX Live in a folder, and returns what it prints.
func run(t *testing.T, dir, program string, args ...string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, program), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "max_print_line=1000")
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// compile runs pdflatex on an article, in the mode that passes over errors.
func compile(t *testing.T, dir, preamble, body string) (string, error) {
	t.Helper()
	source := `\documentclass{article}` + preamble + `\begin{document}` + body + `\end{document}`
	require.NoError(t, os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(source), 0o666))
	return run(t, dir, "pdflatex", "-interaction=nonstopmode", "paper.tex")
}

func TestUsersTextCompilesInHandoutAndSlides(t *testing.T) {
	for _, name := range []string{"handout", "beamer-example"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := written(t)
			output, err := run(t, dir, "pdflatex", "-interaction=nonstopmode", name+".tex")
			require.NoError(t, err, output)
			assert.NotContains(t, read(t, dir, name+".log"), "Missing character")
		})
	}
}

func TestMacrosGiveTheCertifiedNumbers(t *testing.T) {
	t.Parallel()
	shown := map[string]string{
		`\relucertvalue{square/error}{n=12}`:          `2^{-26}`,
		`\relucertvalue{ square/error }{n = \twelve}`: `2^{-26}`,
		`\relucertupper{square/error}{n=12}`:          `1.491 \cdot 10^{-8}`,
		`\relucertlower{square/error}{n=12}`:          `1.49 \cdot 10^{-8}`,
		`\relucertwitness{square/error}{n=1000}`:      `2^{-1001}`,
		`\relucertdepth{square/error}{n=12}`:          `14`,
		`\relucertvalue{mine/error}{K=3/2, i=(1, 2)}`: `0.7778`,
		`\relucertlower{mine/error}{K=3/2,i=(1,2)}`:   `0.6666`,
	}
	body := `\def\twelve{12}`
	for macro := range shown {
		body += `{\def\ensuremath#1{\typeout{\detokenize{` + macro + ` is #1.}}}` + macro + "}\n"
	}
	body += `\relucerttable[1, n=12]{square/error} \relucerttable[K=3/2,i=(1,2); K=3/2,i=(1,2)]{mine/error} \relucertfigure[6cm]{square/error}
		\relucertcite{mine/error} \relucertstatement{mine} \[\relucertbound{square/error}\] \relucerterratum{mine/step}
		\section{\relucerttitle{square} is \relucertverdict{square}} \relucertmethod{mine/step}`
	output, err := compile(t, written(t), `\usepackage{relucert}`, body)
	require.NoError(t, err, output)
	withoutBlanks := strings.NewReplacer(" ", "").Replace
	for macro, number := range shown {
		assert.Contains(t, withoutBlanks(output), withoutBlanks(macro+" is "+number+"."))
	}
}

func TestWhatWasNotCertifiedStopsTheCompilation(t *testing.T) {
	for body, message := range map[string]string{
		`\relucertstatement{square/eror}`:     "Unknown id `square/eror'",
		`\relucertvalue{square/error}{n=13}`:  "relucert report --with 'square/error:n=13'",
		`\relucerttable[12,13]{square/error}`: "`square/error' was not certified at `n=13'",
		`\relucertvalue{mine/step}{n=1}`:      "`mine/step' has no certified values",
		`\relucertfigure{hat}`:                "There is no figure `hat'",
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			dir := written(t)
			output, err := compile(t, dir, `\usepackage{relucert}`, `A first page.\newpage `+body)
			require.Error(t, err)
			assert.Contains(t, output, message)
			assert.NoFileExists(t, filepath.Join(dir, "paper.pdf"))
		})
	}
}

func TestCitationsCompileWithoutOurPackage(t *testing.T) {
	t.Parallel()
	claim, _ := fixture().Claim("mine/error")
	citation, dir := report.Citation{Claim: claim}, t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "refs.bib"), []byte(citation.BibTeX()), 0o666))
	body := citation.LaTeX() + `\cite{relucert:mine-error}\bibliographystyle{plain}\bibliography{refs}`
	for pass := range 2 {
		output, err := compile(t, dir, `\usepackage{amsmath,amssymb}`, body)
		require.NoError(t, err, output)
		if pass == 0 {
			output, err = run(t, dir, "bibtex", "paper")
			require.NoError(t, err, output)
		}
	}
	assert.Contains(t, read(t, dir, "paper.bbl"), "0123456789ab")
}
