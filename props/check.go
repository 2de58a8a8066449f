package props

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Check runs the lemmas that the options select, on all cores. An error means
// that a lemma is ill-formed or that an option is; a lemma that is false gives
// a certificate that says so. Once ctx is done, the claims left are undecided.
func (c *Catalogue) Check(ctx context.Context, o Options) (Certificate, error) {
	p, err := c.plan(o)
	if err != nil {
		return Certificate{}, err
	}
	r := run{p, map[*Claim]*ClaimResult{}, map[*Erratum]*ClaimResult{}}
	r.gather(ctx, o)
	certificate := Certificate{Version: CertificateVersion, Title: c.Title, Options: o}
	if len(o.IDs) == 0 {
		certificate.Unchecked = slices.Clone(c.Unchecked)
	}
	for _, l := range p.lemmas {
		certificate.Lemmas = append(certificate.Lemmas, r.lemmaResult(l))
	}
	return certificate, nil
}

// A run holds the results of a plan's claims, and of its errata as printed.
type run struct {
	*plan
	claims  map[*Claim]*ClaimResult
	printed map[*Erratum]*ClaimResult
}

func (r run) gather(ctx context.Context, o Options) {
	defer configureRapid(o)()
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	start := func(q inquiry) *ClaimResult {
		result := new(ClaimResult)
		workers.Go(func() error {
			*result = q.run(ctx)
			return nil
		})
		return result
	}
	// Later lemmas tend to take longer, so they start first.
	for _, l := range slices.Backward(r.lemmas) {
		for _, c := range l.claims {
			r.claims[c] = start(inquiry{statement: c.statement, proof: c.proof, further: r.further[c], cases: o.Cases})
			if c.erratum != nil {
				r.printed[c.erratum] = start(inquiry{statement: c.erratum.Printed, witness: c.erratum.Witness, cases: o.Cases})
			}
		}
	}
	_ = workers.Wait() // no worker returns an error
}

func (r run) lemmaResult(l *Lemma) LemmaResult {
	result := LemmaResult{
		ID: l.entry.id, Title: l.entry.title, Source: l.source, Place: l.place, Wording: l.wording,
		Claims: []ClaimResult{}, Errata: []ErratumResult{},
	}
	buildsOn := slices.Clone(l.buildsOn)
	for _, c := range l.claims {
		claim := r.claimResult(placedClaim{l, c})
		result.Claims = append(result.Claims, claim)
		if c.erratum != nil {
			result.Errata = append(result.Errata, r.erratumResult(c.erratum, claim))
		}
		for _, premise := range slices.Concat(r.premises[c], r.needs[c.erratum]) {
			buildsOn = append(buildsOn, premise.lemma.entry)
		}
	}
	for _, e := range buildsOn {
		if e != l.entry && !slices.Contains(result.BuildsOn, e.id) {
			result.BuildsOn = append(result.BuildsOn, e.id)
		}
	}
	result.Verdict = result.Weakest().Verdict
	return result
}

// claimResult completes a claim's result, once, from those of its premises.
func (r run) claimResult(c placedClaim) ClaimResult {
	result := r.claims[c.Claim]
	if result.ID != "" {
		return *result
	}
	result.ID, result.Step, result.Note, result.Place = c.id(), c.step, c.note, cmp.Or(c.place, c.lemma.place)
	digest := sha256.New()
	fmt.Fprintf(digest, "%q %q %q", result.ID, result.Statement, result.Digest)
	for _, p := range r.premises[c.Claim] {
		premise := r.claimResult(p)
		result.RestsOn = append(result.RestsOn, premise.ID)
		fmt.Fprintf(digest, " %s", premise.Digest)
		// A false premise does not make the claim false, only unfounded.
		if limit := max(premise.Verdict, Undecided); limit < result.Verdict {
			result.Verdict = limit
			result.Scope += fmt.Sprintf("; it rests on %s, which is %v (%s)", premise.ID, premise.Verdict, premise.Scope)
		} else if result.Verdict == Refuted && !premise.Verdict.Holds() {
			result.Verdict = Undecided
			result.Scope += fmt.Sprintf("; but it rests on %s, which is %v", premise.ID, premise.Verdict)
		} else if result.Verdict == Certified && premise.Verdict == Certified {
			result.Scope += fmt.Sprintf("; given %s, which is certified for %s", premise.ID, premise.Scope)
		}
	}
	result.Digest = fmt.Sprintf("%x", digest.Sum(nil))
	return *result
}

func (r run) erratumResult(e *Erratum, correction ClaimResult) ErratumResult {
	printed := r.printed[e]
	result := ErratumResult{
		ID: correction.ID, Number: e.Number, Kind: e.Kind, Verdict: printed.Verdict, Corrected: correction.Verdict,
		Witness: printed.Witness, Printed: printed.Statement, Edit: e.Edit, Place: correction.Place,
	}
	if printed.Verdict != Refuted {
		result.Witness = "none found: " + printed.Scope
	}
	for _, p := range r.needs[e] {
		premise := r.claimResult(p)
		result.RestsOn = append(result.RestsOn, premise.ID)
		if !premise.Verdict.Holds() {
			result.Verdict = Undecided
			result.Witness += fmt.Sprintf("; but that rests on %s, which is %v", premise.ID, premise.Verdict)
		}
	}
	return result
}
