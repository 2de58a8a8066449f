package smtlib_test

import (
	"fmt"

	"github.com/relucert/relucert/props"
	"github.com/relucert/relucert/props/proof/by"
	"github.com/relucert/relucert/props/proof/smtlib"
)

func ExampleQueries() {
	var catalogue props.Catalogue
	catalogue.Add("example", "An example", func(l *props.Lemma) {
		l.Claim("claim", props.Inequality("relu(k) > 2/3", props.Integer("k > 0", ""))).Proof(by.Cases{})
	})
	p := props.Must(catalogue.Proofs())[0]
	for _, q := range smtlib.Queries(p.Goal.Scope.Theory, p.Proof) {
		fmt.Printf("; %s: %s\n%s", q.Title, q.Answer, q.Script)
	}
	// Output:
	// ; Conclusion, by linear arithmetic. (part 1 of 1): unsat
	// (define-fun relu ((u Real)) Real (ite (>= u 0.0) u 0.0))
	// (declare-const |k.0| Int)
	// (assert (and (> (to_real |k.0|) 0.0) true))
	// (assert (>= (+ (* (- 1.0) (relu (to_real |k.0|))) (/ 2.0 3.0)) 0.0))
	// ; Conclusion, by linear arithmetic. (its hypotheses): sat
	// (define-fun relu ((u Real)) Real (ite (>= u 0.0) u 0.0))
	// (declare-const |k.0| Int)
	// (assert (and (> (to_real |k.0|) 0.0) true))
}
