// Secondopinion asks z3 to confirm each step of each proof in the catalogue, and
// that its hypotheses can hold. Any other answer, "unknown" too, is a failure.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/relucert/relucert/lemmas"
	"github.com/relucert/relucert/props/proof/smtlib"
)

// strategies are tried in turn. No one of them settles every nonlinear query.
const strategies = `(check-sat-using (or-else
  (try-for (then simplify propagate-values solve-eqs smt fail-if-undecided) 2000)
  (try-for (then qfnra fail-if-undecided) 60000)
  (try-for smt 60000)))
`

func main() {
	z3 := flag.String("z3", "z3", "the z3 program")
	keep := flag.String("o", "", "a folder in which to keep the SMT-LIB files")
	flag.Parse()
	if err := run(*z3, *keep); err != nil {
		fmt.Fprintln(os.Stderr, "second opinion:", err)
		os.Exit(1)
	}
}

func run(z3, keep string) error {
	proofs, err := lemmas.Catalogue.Proofs()
	if err != nil {
		return err
	}
	var queries []smtlib.Query
	asked, answers := map[string]bool{}, map[string]int{}
	for _, p := range proofs {
		for _, q := range smtlib.Queries(p.Goal.Scope.Theory, p.Proof) {
			if !asked[q.Script] {
				asked[q.Script], q.Title = true, p.Name+": "+q.Title
				queries = append(queries, q)
				answers[q.Answer]++
			}
		}
	}
	failures := make([]error, len(queries))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, q := range queries {
		workers.Go(func() error {
			text := fmt.Sprintf("; %s\n; The answer should be %s.\n%s%s", q.Title, q.Answer, q.Script, strategies)
			failures[i] = confirm(z3, text, q)
			if keep == "" {
				return nil
			}
			return os.WriteFile(filepath.Join(keep, fmt.Sprintf("%03d.smt2", i+1)), []byte(text), 0o644)
		})
	}
	if err := errors.Join(workers.Wait(), errors.Join(failures...)); err != nil {
		return err
	}
	fmt.Printf("z3 confirms %d proofs: %d distinct conclusions hold, and %d sets of hypotheses can be met.\n", len(proofs), answers["unsat"], answers["sat"])
	return nil
}

func confirm(z3, text string, q smtlib.Query) error {
	command := exec.Command(z3, "-in", "-T:130") // a hard limit in seconds, past those of the strategies
	command.Stdin = strings.NewReader(text)
	output, err := command.Output()
	if answer := strings.TrimSpace(string(output)); answer != q.Answer {
		return errors.Join(fmt.Errorf("%s: z3 answers %q, not %s", q.Title, answer, q.Answer), err)
	}
	return err
}
