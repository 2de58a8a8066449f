package cli

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/exact"
)

func TestApproximate(t *testing.T) {
	d := newDesk(t)
	const request = "approximate --target -1/(2+x) --domain [0,1] --error 1e-4 "
	type size struct {
		Inputs, Outputs, Depth, Width, Weights int
		Bound                                  string `json:"weight_bound"`
	}
	printed := d.ok(request + "-o net.onnx --json")
	assert.Equal(t, decode[size](t, d.ok("info net.onnx --json")), decode[size](t, printed))
	upper := decode[answer](t, printed).Upper
	assert.Negative(t, upper.Cmp(exact.MustParse("1e-4")))
	d.ok("certify net.onnx --target -1/(2+x) --domain [0,1] --bound " + upper.String()) // by another method

	assert.Contains(t, d.ok(request+"-o net.json --certificate cert.json"), "certified: E ≤ 0.0001\n")
	d.ok("verify net.cert.json")
	d.ok("verify cert.json net.onnx")
	d.ok("build hat -o net.json")
	d.complains(failed, "verify cert.json", "net.json has other weights")
	require.NoError(t, os.Remove("net.json"))
	assert.Contains(t, d.run("verify cert.json").stderr, "no network file was compared")

	d.ok(request + "--cert alone.json")
	d.ok("verify alone.json")
}

func TestApproximateRefuses(t *testing.T) {
	d := newDesk(t)
	for flags, cause := range map[string]string{
		"--target abs(x) --domain [-1,1] --error 0.1":   "analytic",
		"--target y --domain [-1,1] --error 0.1":        "y",
		"--target x --domain R --error 0.1":             "box",
		"--target x --domain [-1,1] --error 0":          "--error",
		"--target x --domain [-1,1]":                    "--error",
		"--target sin(x) --domain [0,1] --error 1e-999": "too large",
	} {
		d.refuses("approximate -o net.json "+flags, cause)
	}
	d.complains(undecided, "approximate -o net.json --target sin(x) --domain [0,1] --error 1e-30 --timeout 1ns", "time limit")
	assert.NoFileExists(t, "net.json")
	assert.NoFileExists(t, "net.cert.json")
}
