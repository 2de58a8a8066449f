package certify_test

import (
	"context"
	"fmt"
	"log"

	"github.com/relucert/relucert/exact"
	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/relu/approx"
	"github.com/relucert/relucert/relu/certify"
)

func ExampleSup() {
	problem := certify.Problem{
		Net:     approx.Hat(),
		Targets: []expr.Expr{expr.MustTarget("sin(pi*x)")},
		Domain:  expr.MustDomain("[0,1]"),
	}
	r, err := certify.Sup(context.Background(), problem, certify.Options{RTol: exact.MustParse("1e-9")})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r)
	// Output: certified: 0.2105136 ≤ E ≤ 0.2105137
}

func ExampleSup_tie() {
	problem := certify.Problem{
		Net:     approx.Square(1000),
		Targets: []expr.Expr{expr.MustTarget("x^2")},
		Domain:  expr.MustDomain("[-1,1]"),
	}
	for _, strict := range []bool{false, true} {
		r, err := certify.Sup(context.Background(), problem, certify.Options{Bound: new(expr.MustTarget("4^-1001")), Strict: strict})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r)
	}
	// Output:
	// certified: E = 2^-2002
	// refuted: E = 2^-2002
}
