package props

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Test checks the catalogue under `go test`, with a subtest for each lemma.
// It passes exactly when the certificate holds and every [Claim.Neighbour] is
// refuted. With -v it prints the certificate. Each lemma's result is also
// handed to the further tests, if any.
//
// Rapid's -rapid.seed and -rapid.checks, or RAPID_SEED and RAPID_CHECKS, choose
// other cases or more of them.
func (c *Catalogue) Test(t *testing.T, further ...func(*testing.T, LemmaResult)) {
	o := optionsFromRapid(t)
	var chosen []string
	var checked sync.Once
	var certificate Certificate
	var err error
	replay := func(id string) string {
		command := fmt.Sprintf("go test -run '%s/^%s$'", t.Name(), id)
		if o.Seed != 0 {
			command += fmt.Sprintf(" -rapid.seed=%d", o.Seed)
		}
		return command
	}
	t.Cleanup(func() {
		if testing.Verbose() && len(certificate.Lemmas) > 0 {
			fmt.Fprintf(t.Output(), "\n%s", certificate.Text(nil, replay))
		}
	})
	require.NotEmpty(t, c.lemmas, "the catalogue has no lemma")
	for _, entry := range c.Entries() {
		t.Run(entry.id, func(t *testing.T) {
			// Every subtest that -run selects gets here before any goes on, so
			// one run serves them all.
			chosen = append(chosen, entry.id)
			t.Parallel()
			checked.Do(func() {
				if len(chosen) < len(c.lemmas) {
					o.IDs = chosen
				}
				certificate, err = c.Check(t.Context(), o)
			})
			require.NoError(t, err)
			l, _ := certificate.Lemma(entry.id)
			if !l.outcome().Holds() {
				t.Errorf("\n%s  replay: %s", l.failures(nil), replay(l.ID))
			}
			c.testNeighbours(t, Options{IDs: []string{entry.id}, Seed: o.Seed})
			for _, test := range further {
				test(t, l)
			}
		})
	}
}

func (c *Catalogue) testNeighbours(t *testing.T, o Options) {
	falsified, err := c.Falsified().Check(t.Context(), o)
	require.NoError(t, err)
	for _, claim := range falsified.Lemmas[0].Claims {
		assert.Equal(t, Refuted, claim.Verdict, "the false neighbour of %s is %v: %s", claim.ID, claim.Verdict, claim.Statement.Plain())
	}
}

func optionsFromRapid(t *testing.T) Options {
	// Reading the variables here tells `go test` that a cached pass depends on them.
	os.Getenv("RAPID_SEED")
	os.Getenv("RAPID_CHECKS")
	rapidSettings.Lock()
	defer rapidSettings.Unlock()
	o := Options{
		Seed:  Must(strconv.ParseUint(flag.Lookup("rapid.seed").Value.String(), 10, 64)),
		Cases: Must(strconv.Atoi(flag.Lookup("rapid.checks").Value.String())),
	}
	require.Positive(t, o.Cases, "rapid is set to run no case")
	return o
}

// TestMain runs a package's tests, and lets `go test -run ID` pick a lemma.
// Name is the test function that calls [Catalogue.Test].
func (c *Catalogue) TestMain(m *testing.M, name string) {
	flag.Parse()
	pattern := flag.Lookup("test.run").Value
	id := strings.Trim(pattern.String(), "^$")
	if slices.ContainsFunc(c.lemmas, func(e *Entry) bool { return e.id == id }) {
		_ = pattern.Set("^" + name + "$/^" + id + "$") // any string is a value of this flag
	}
	m.Run()
}
