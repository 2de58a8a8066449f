package props

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/relucert/relucert/interval/expr"
	"github.com/relucert/relucert/props/proof"
)

// searchedValues is how many of the smallest parameter values are searched for
// a witness.
const searchedValues = 64

// An inquiry gathers the evidence for one statement.
type inquiry struct {
	statement Statement
	proof     proof.Prover
	witness   string
	further   []Values // of requests, which may leave parameters out
	cases     int

	checks  checks
	decided map[string]func() (decision, error)
	result  ClaimResult
}

// run returns the statement's result, before premises cap it. The first
// counterexample ends it.
func (q inquiry) run(ctx context.Context) ClaimResult {
	q.checks, q.decided = q.statement.checks(), map[string]func() (decision, error){}
	q.result = ClaimResult{Statement: q.checks.sentence(), Headline: q.checks.headline, Worded: q.checks.worded}
	for _, stage := range []struct {
		method string
		gather func(context.Context) error
	}{
		{"construction", q.identify},
		{"the given witness", q.tryWitness},
		{"search for a witness", q.search},
		{"certification", q.certify},
		{propertyMethod, q.test},
		{proofMethod, q.prove},
	} {
		if err := guarded(ctx, stage.gather); err != nil {
			failure := Evidence{Method: stage.method, Scope: err.Error(), Detail: err.Error()}
			if isViolation(err) {
				failure.Verdict = Refuted
			}
			if q.add(failure); failure.Verdict == Refuted {
				break
			}
		}
	}
	return q.conclude()
}

func guarded(ctx context.Context, gather func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return attempt(func() error { return gather(ctx) })
}

func (q *inquiry) add(e Evidence) { q.result.Evidence = append(q.result.Evidence, e) }

func (q *inquiry) remark(format string, args ...any) {
	q.result.Remarks = append(q.result.Remarks, fmt.Sprintf(format, args...))
}

// conclude takes the worst evidence if any fails, and else the strongest.
func (q *inquiry) conclude() ClaimResult {
	r := q.result
	if len(r.Evidence) == 0 {
		reason := strings.Join(append([]string{"nothing establishes the claim"}, r.Remarks...), "; ")
		r.Evidence = []Evidence{{Method: "none", Scope: reason, Detail: reason}}
	}
	byVerdict := func(a, b Evidence) int { return int(a.Verdict - b.Verdict) }
	decisive := slices.MinFunc(r.Evidence, byVerdict)
	if decisive.Verdict.Holds() {
		decisive = slices.MaxFunc(r.Evidence, byVerdict)
	}
	r.Verdict, r.Method, r.Scope = decisive.Verdict, decisive.Method, decisive.Scope
	if r.Verdict == Refuted {
		r.Witness, r.Values = decisive.Detail, nil
	}
	if obstacle := beyondKernel(q.statement); obstacle != "" && r.Verdict.Holds() {
		r.Scope += "; no proof: " + obstacle
	}
	return r
}

// at says where a check failed, and keeps the kind of its error.
func (v Values) at(err error) error {
	if err == nil || len(v.bindings) == 0 {
		return err
	}
	return fmt.Errorf("%v: %w", v, err)
}

// identify starts the claim's digest with those of its smallest networks.
func (q *inquiry) identify(context.Context) error {
	if q.checks.weights != nil {
		for _, v := range q.checks.params.smallest(3) {
			q.result.Digest += q.checks.weights(v)
		}
	}
	return nil
}

// tryWitness checks the statement where an erratum says that it fails.
func (q *inquiry) tryWitness(ctx context.Context) (err error) {
	if q.witness == "" {
		return nil
	}
	given := Must(ParseValues(q.witness))
	x, _ := given.find("x")
	if x.isList {
		given = given.without("x")
	}
	v := Must(q.checks.params.Complete(given))
	if s, isSup := q.statement.(supError); isSup && x.isList {
		err = Must(s.instance(v)).checkAt(x.value, expr.LessEq)
	} else {
		_, err = q.decide(ctx, v)
	}
	return v.at(cmp.Or(err, errors.New("the statement holds at this witness")))
}

// search looks for a witness at the smallest parameters, where random points
// would rarely find one. Where those are listed, deciding them is the search.
func (q *inquiry) search(ctx context.Context) error {
	if q.checks.search == nil {
		return nil
	}
	listed := map[string]bool{}
	for _, v := range q.checks.params.grid(Values{}) {
		listed[v.String()] = q.checks.decide != nil
	}
	small := q.checks.params.smallest(searchedValues)
	for _, v := range small {
		var err error
		if listed[v.String()] {
			_, err = q.decide(ctx, v)
		} else {
			err = q.checks.search(ctx, v)
		}
		// Any other error at listed values is for certification to report.
		if isViolation(err) || err != nil && !listed[v.String()] && !errors.Is(err, errOpen) {
			return v.at(err)
		}
	}
	if len(small) > 0 {
		q.remark("a search found no witness at the %d smallest parameter values", len(small))
	}
	return nil
}

// decide is checks.decide, run once for given values.
func (q *inquiry) decide(ctx context.Context, v Values) (decision, error) {
	if q.decided[v.String()] == nil {
		q.decided[v.String()] = sync.OnceValues(func() (decision, error) { return q.checks.decide(ctx, v) })
	}
	return q.decided[v.String()]()
}

func (q *inquiry) certify(ctx context.Context) error {
	if q.checks.decide == nil {
		return nil
	}
	var all []Values
	var scopes, methods, confirmed []string
	for _, given := range append([]Values{{}}, q.further...) {
		if more := distinct(slices.Concat(all, q.checks.params.grid(given))); len(more) > len(all) {
			all, scopes = more, append(scopes, q.checks.params.listedScope(given))
		}
	}
	for _, v := range all {
		if err := ctx.Err(); err != nil {
			return err
		}
		d, err := q.decide(ctx, v)
		if err != nil {
			return v.at(err)
		}
		if !slices.Contains(methods, d.method) {
			methods = append(methods, d.method)
		}
		if d.confirmed {
			confirmed = append(confirmed, v.String())
		}
		if d.value != nil {
			q.result.Values = append(q.result.Values, *d.value)
		}
	}
	if len(confirmed) > 0 {
		q.remark("interval subdivision confirms the exact error at %s", strings.Join(confirmed, "; "))
	}
	if len(all) > 0 {
		q.add(Evidence{Verdict: Certified, Method: strings.Join(methods, "; "), Scope: strings.Join(scopes, " and ")})
	}
	return nil
}

const propertyMethod = "rapid property"

func (q *inquiry) test(context.Context) error {
	if q.checks.property == nil {
		return nil
	}
	passed, err := runProperty(q.checks.property, max(MinCases, q.cases))
	switch {
	case err != nil:
		return err
	case passed < MinCases:
		q.remark("the %s passed, but on only %d distinct cases of the %d needed", propertyMethod, passed, MinCases)
	default:
		q.add(Evidence{Verdict: Tested, Method: propertyMethod, Scope: fmt.Sprintf("%d random cases", passed)})
	}
	return nil
}

func (q *inquiry) prove(context.Context) error {
	if q.proof == nil {
		if beyondKernel(q.statement) == "" {
			q.remark("no proof is given")
		}
		return nil
	}
	e, err := proofEvidence(q.statement, q.proof)
	if err == nil {
		q.add(e)
	}
	return err
}
