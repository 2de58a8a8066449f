// Package docs_test compiles and runs the code of the manual.
package docs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/internal/testenv"
)

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

// run runs a program in dir, with the modules that this repository has fetched.
func run(t *testing.T, dir string, args ...string) (string, error) {
	t.Helper()
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir = dir
	command.Env = append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestTheTutorialRunsInACopyOfTheTemplate(t *testing.T) {
	root, dir, tutorial := testenv.Root(t), t.TempDir(), read(t, "tutorial.md")
	require.NoError(t, os.CopyFS(dir, os.DirFS("template")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.sum"), []byte(read(t, root, "go.sum")), 0o600))
	require.Contains(t, tutorial, read(t, "template", "logistic.go"))
	for _, file := range regexp.MustCompile("(?s)```go (\\S+)\n(.*?)```").FindAllStringSubmatch(tutorial, -1) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, file[1]), []byte(file[2]), 0o600))
	}
	for _, step := range [][]string{
		{"go", "mod", "edit", "-replace", "github.com/relucert/relucert=" + root},
		{"go", "build", "-mod=mod", "-o", "mylemmas"},
	} {
		output, err := run(t, dir, step...)
		require.NoError(t, err, output)
	}
	binary := filepath.Join(dir, "mylemmas")

	shown := regexp.MustCompile("(?m)^\\$ go run \\. (.*)\n((?:[^$`].*\n)+)").FindAllStringSubmatch(tutorial, -1)
	require.NotEmpty(t, shown)
	for _, example := range shown {
		output, err := run(t, dir, append([]string{binary}, strings.Fields(example[1])...)...)
		assert.Equal(t, strings.Contains(example[2], "refuted"), err != nil, output)
		for line := range strings.Lines(example[2]) {
			assert.Regexp(t, strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*"), output)
		}
	}
	for _, command := range []string{
		"show logistic", "build logistic --n 5 -o net.json", "grade logistic --n 5 net.json", "cite logistic/error --n 30", "report logistic -o out",
	} {
		output, err := run(t, dir, append([]string{binary}, strings.Fields(command)...)...)
		assert.NoError(t, err, output)
	}

	output, err := run(t, dir, "go", "test", "-mod=mod", "-v", "-run", "logistic")
	require.NoError(t, err, output)
	assert.Contains(t, output, "logistic  proved")
	assert.NotContains(t, output, "bold")
	output, err = run(t, dir, "go", "test", "-mod=mod")
	require.Error(t, err)
	assert.Contains(t, output, "bold/error is refuted")
	assert.Contains(t, output, "replay: go test -run 'TestLemmas/^bold$'")
	output, err = run(t, dir, "go", "test", "-mod=mod", "-run", "logistic", "-rapid.checks=0")
	require.Error(t, err)
	assert.Contains(t, output, "run no case")
}
