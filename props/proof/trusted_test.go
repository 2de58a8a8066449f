package proof_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/internal/testenv"
)

func TestTheManualHasTheSizeOfTheTrustedCode(t *testing.T) {
	t.Chdir(testenv.Root(t))
	page, err := os.ReadFile("docs/trust.md")
	require.NoError(t, err)
	rows := regexp.MustCompile("(?m)^\\| (.*) \\| `(.*[.]go)` \\| ([0-9,]+) \\|$").FindAllStringSubmatch(string(page), -1)
	require.NotEmpty(t, rows)
	for _, row := range rows {
		lines := 0
		for pattern := range strings.SplitSeq(row[2], "` `") {
			for _, file := range expand(t, pattern) {
				lines += linesOfCode(t, file)
			}
		}
		stated, err := strconv.Atoi(strings.ReplaceAll(row[3], ",", ""))
		require.NoError(t, err)
		assert.InEpsilon(t, lines, stated, 0.2, "%s: %d lines", row[1], lines)
	}
}

// expand returns the files of a pattern with at most one list {a,b}.
func expand(t *testing.T, pattern string) (files []string) {
	before, rest, _ := strings.Cut(pattern, "{")
	list, after, _ := strings.Cut(rest, "}")
	for item := range strings.SplitSeq(list, ",") {
		matches, err := filepath.Glob(before + item + after)
		require.NoError(t, err)
		require.NotEmpty(t, matches, before+item+after)
		files = append(files, matches...)
	}
	return files
}

func linesOfCode(t *testing.T, file string) (count int) {
	if strings.HasSuffix(file, "_test.go") {
		return 0
	}
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") {
			count++
		}
	}
	return count
}
