package report_test

import (
	_ "embed"
	"encoding/json"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relucert/relucert/internal/testenv"
)

//go:embed testdata/probe.js
var probe string

// findings are what testdata/probe.js sees in a page.
type findings struct {
	Heading                       string
	Formulas, Typeset, Scripts    int
	Overflow                      int
	Anchors, BrokenLinks, Fetched []string
	Sliders                       map[string][]string // what each position shows
}

// browse loads a report's page in Chromium, in a frame as wide as a phone.
func browse(t *testing.T, dir string) findings {
	t.Helper()
	harness := `<!DOCTYPE html><meta charset="utf-8"><script>` + probe + `</script><output></output>` +
		`<iframe width="360" height="640" onload="probe(this.contentWindow)" srcdoc="` + html.EscapeString(read(t, dir, "index.html")) + `"></iframe>`
	path := filepath.Join(t.TempDir(), "harness.html")
	require.NoError(t, os.WriteFile(path, []byte(harness), 0o666))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom", "file://" + path,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	dom, err := exec.CommandContext(t.Context(), testenv.Program(t, "chromium"), args...).Output()
	require.NoError(t, err)
	output := regexp.MustCompile(`<output>(.+)</output>`).FindSubmatch(dom)
	require.NotNil(t, output, "the probe did not finish")
	var f findings
	require.NoError(t, json.Unmarshal([]byte(html.UnescapeString(string(output[1]))), &f))

	assert.Positive(t, f.Formulas)
	assert.Equal(t, f.Formulas, f.Typeset, "formulas that KaTeX has typeset")
	assert.Zero(t, f.Overflow, "pixels by which the page is wider than the phone")
	assert.Empty(t, f.Fetched, "what the page would fetch")
	return f
}

func TestUsersTextStaysTextInTheBrowser(t *testing.T) {
	t.Parallel()
	f := browse(t, written(t))
	assert.Equal(t, awkward, f.Heading)
	assert.Equal(t, 2, f.Scripts)
	assert.Equal(t, []string{"#absent"}, f.BrokenLinks)
	assert.Subset(t, f.Anchors, []string{"square", "square/error", "mine/step", "erratum:mine/step"})
	assert.Contains(t, f.Sliders["figure:square"][4], "2^{-12}")
}
