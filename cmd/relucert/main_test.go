//go:build linux

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/relucert/relucert/internal/testenv"
)

// TestProcess tries what only a process of its own can show.
func TestProcess(t *testing.T) {
	testenv.Program(t, "sh")
	t.Parallel()
	bin := t.TempDir()
	mustRun(t, exec.Command("go", "build", "-buildvcs=false", "-o", bin, "."))
	for name, test := range map[string]func(shell){
		"limits": testLimits, "failed write": testFailedWrite, "terminal": testTerminal,
	} {
		t.Run(name, func(t *testing.T) {
			s := shell{t, bin, t.TempDir()}
			s.write("zero.json", `{"layers": [{"weights": [[0]]}]}`)
			test(s)
		})
	}
}

func mustRun(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%v\n%s", command, output)
	return string(output)
}

// A shell runs command lines in a folder, with the programs of another on PATH.
type shell struct {
	*testing.T
	bin, dir string
}

func (s shell) command(line string) *exec.Cmd {
	command := exec.CommandContext(s.Context(), "sh", "-c", line)
	command.Dir = s.dir
	command.Env = append(os.Environ(), "PATH="+s.bin+":"+os.Getenv("PATH"), "NO_COLOR=", "SHELL=/bin/sh")
	return command
}

// refuses asserts the status 2, and one readable line that has the cause.
func (s shell) refuses(line, cause string) {
	s.Helper()
	command := s.command(line)
	output, _ := command.CombinedOutput()
	shown := line[:min(len(line), 200)]
	assert.Equal(s, 2, command.ProcessState.ExitCode(), shown)
	assert.Regexp(s, `^relucert: .{0,900}\n$`, string(output), shown)
	assert.Contains(s, string(output), cause, shown)
}

func (s shell) write(name, content string) {
	require.NoError(s, os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o666))
}

func testLimits(s shell) {
	s.write("nested.json", `{"layers": `+strings.Repeat("[", 100_000))
	s.write("power.json", `{"layers": [{"weights": [["2^999999999999"]]}]}`)
	s.write("exponent.json", `{"layers": [{"weights": [[1e999999999]]}]}`)
	const huge = `{"weights": [["2^1000000"]], "bias": [1]}`
	s.write("growing.json", `{"layers": [`+strings.Repeat(huge+",", 2000)+huge+`]}`)
	s.write("wide.json", `{"layers": [{"weights": [[1]`+strings.Repeat(",[1]", 50_000)+`]}, {"weights": [[1`+strings.Repeat(",1", 50_000)+`]]}]}`)
	s.write("tensor.onnx", modelWithTensor(1e6, 1e6))
	mustRun(s.T, s.command("truncate -s 1T sparse.json && relucert build sawtooth --n 1000 -o saw.json"))
	const certify = "certify zero.json "
	for arguments, cause := range map[string]string{
		"build square --n 1000000000":                                     "limit",
		"build square --n 2^999999999999":                                 "limit",
		"build identity --dim 1000000000 --depth 2":                       "limit",
		"build identity --dim 100000 --depth 100000":                      "limit",
		"build concat-density --n 100000":                                 "limit",
		"build square-yarotsky --n 100000":                                "limit",
		"build square-yarotsky/deep --n 2000":                             "limit",
		"build monomial --n 100000 --dim 100000 --factors 1,2":            "limit",
		"build product-fast --k 16 --n 100000":                            "limit",
		"build polynomial --n 1000 --dim 1000 --p 1000":                   "limit",
		"build polynomial --n 1000 --target x^1000":                       "too large",
		"build cosine --a 2^900000 --k 3":                                 "limit",
		"build analytic --target 'exp(x+y)' --delta 1e-9 --eps 1e-9":      "too large",
		"grade square --n 1000000000 zero.json":                           "limit",
		"grade monomial --n 1 --dim 100000 --factors 1 zero.json":         "4096",
		"cite square/error --n 1000000000":                                "limit",
		"check --cases 1000000000":                                        "limit",
		"eval zero.json --at 2^999999999999":                              "limit",
		"eval zero.json --at 1e999999999":                                 "limit",
		certify + "--domain 0 --target 2^999999999999":                    "limit",
		certify + "--domain 0 --target x --bound 9^9^9^9":                 "limit",
		certify + "--target x --domain '[0,1]^1000000000'":                "4096",
		certify + "--domain 0 --target " + quotedBrackets(100_000):        "limit",
		certify + "--domain 0 --target " + quotedBrackets(1000):           "200 deep",
		"approximate --target 'sin(x)' --domain '[0,1]' --error 1e-99999": "too large",
		"eval growing.json --at 1":                                        "limit",
		"info growing.json --pieces":                                      "limit",
		"plot growing.json --domain '[0,1]'":                              "limit",
		"build concat wide.json zero.json wide.json":                      "limit",
		"info nested.json":                                                "nested.json",
		"info power.json":                                                 "limit",
		"info exponent.json":                                              "limit",
		"info tensor.onnx":                                                "limit",
		"info sparse.json":                                                "limit",
		"verify sparse.json":                                              "limit",
		"info saw.json --pieces":                                          "pieces",
	} {
		// One gigabyte of memory, and five seconds of processor time.
		s.refuses("ulimit -d 1000000 && ulimit -t 5 && relucert "+arguments, cause)
	}
}

func quotedBrackets(n int) string { return "'" + strings.Repeat("(", n) + "x'" }

// modelWithTensor returns an ONNX model x·w whose w claims a shape, and has no data.
func modelWithTensor(rows, columns uint64) string {
	number := func(field protowire.Number, n uint64) string {
		return string(protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), n))
	}
	text := func(field protowire.Number, content string) string {
		return string(protowire.AppendString(protowire.AppendTag(nil, field, protowire.BytesType), content))
	}
	vector := func(name string) string {
		return text(1, name) + text(2, text(1, number(1, 1)+text(2, text(1, number(1, 1)))))
	}
	node := text(1, "x") + text(1, "w") + text(2, "y") + text(4, "MatMul")
	tensor := number(1, rows) + number(1, columns) + number(2, 1) + text(8, "w")
	return number(1, 8) + text(7, text(1, node)+text(5, tensor)+text(11, vector("x"))+text(12, vector("y"))) + text(8, number(2, 17))
}

func testFailedWrite(s shell) {
	s.write("old.json", "old")
	// With files limited to one block, the write fails in the middle.
	s.refuses("ulimit -f 1 && relucert build square --n 1000 -o old.json", "cannot write old.json: file too large")
	s.refuses("ulimit -f 1 && relucert certify zero.json --target x --domain 0 -o old.json >/dev/null", "cannot write old.json")
	assert.Equal(s, "old old.json\nzero.json\n", mustRun(s.T, s.command("cat old.json; printf ' '; ls -A")))
	s.refuses("relucert build hat >/dev/full", "no space left")
}

// testTerminal presses Ctrl-C once a hopeless run has shown its progress.
func testTerminal(s shell) {
	s.write("zero.json", `{"layers": [{"weights": [[0, 0, 0]]}]}`)
	const run = "exec relucert certify zero.json --target 'sin(x*y*z)^2+cos(x*y*z)^2' --domain '[0,1]^3' --rtol 1e-15 -o cert.json"
	command := s.command(fmt.Sprintf("%s -qec %q /dev/null", testenv.Program(s, "script"), run))
	keys, err := command.StdinPipe()
	require.NoError(s, err)
	pipe, err := command.StdoutPipe()
	require.NoError(s, err)
	require.NoError(s, command.Start())
	screen := bufio.NewReader(pipe)
	progress, err := screen.ReadString(')')
	require.NoError(s, err)
	assert.Regexp(s, `≤ E.*\(Ctrl-C stops\)$`, progress)
	_, err = keys.Write([]byte{3})
	require.NoError(s, err)
	rest, err := io.ReadAll(screen)
	require.NoError(s, err)
	require.Error(s, command.Wait())
	assert.Equal(s, 3, command.ProcessState.ExitCode())
	assert.Contains(s, string(rest), "verdict  \x1b[33mundecided\x1b[0m: ")
	assert.Regexp(s, `error    (1|0\.9999\d*) ≤ E ≤ 1\.\d+`, string(rest))
	assert.FileExists(s, filepath.Join(s.dir, "cert.json"))
}
