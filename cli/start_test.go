package cli

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/internal/testenv"
	"github.com/relucert/relucert/lemmas"
)

// BenchmarkCommand times whole commands, without the start of the process.
func BenchmarkCommand(b *testing.B) {
	b.Chdir(filepath.Join(testenv.Root(b), trained))
	for _, line := range []string{
		"--version",
		"info runge-1x64x64x64x64x1.onnx",
		"certify sinpi-1x32x32x1.onnx --target sin(pi*x) --domain [-1,1] --rtol 0.01",
		"certify runge-1x64x64x64x64x1.onnx --target 1/(1+25*x^2) --domain [-1,1] --rtol 0.01",
	} {
		args := words("relucert " + line)
		b.Run(args[1], func(b *testing.B) {
			for b.Loop() {
				require.Zero(b, Run(b.Context(), lemmas.Catalogue, args, io.Discard, io.Discard))
			}
		})
	}
}
