package lemmas

import "github.com/relucert/relucert/props"

// DecayRate solves the depth bound for the error.
var DecayRate = Catalogue.Add("decay-rate", "The error as a function of the depth", func(l *props.Lemma) {
	l.From(lecture, "video 5, the remark on the rate of decay")
	l.Says(`The error of the analytic theorem decays exponentially in $L^{1/(2d)}$.`)
	l.BuildsOn(DepthBound)
	const exponent = "(-d*delta*(L^(1/(2*d))/e - 1))"
	d, delta := props.Integer("d >= 2", "2..5"), props.Real("delta > 0", "1/2, 1/8")
	epsilon, depth := props.Real("0 < epsilon < 1", "1/2, 2^-9"), props.Real("L > 0", "1, 873, 874, 10^6")
	inverse := func(base string) props.Statement {
		return props.Equivalence("L <= "+depthLimit, "epsilon <= "+base+exponent, d, delta, epsilon, depth)
	}

	l.Claim("inverse", inverse("2^")).Proof(withPowers(decayRateProof)).Neighbour(inverse("(1999/1000)^"))
	l.Step("base", props.Inequality("epsilon <= 2^"+exponent, d, delta, epsilon, props.Real("0 < L <= "+depthLimit, "1, 873"))).
		Proof(withPowers(decayRateProof)).
		Corrects(props.Erratum{
			Number:  12,
			Kind:    props.FalseStatement,
			Printed: inverse("exp"),
			Edit:    `Use base 2 on both sides: replace $\exp(\cdots)$ by $2^{(\cdots)}$.`,
		})
})
