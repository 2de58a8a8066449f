package cli

import (
	"fmt"
	"path/filepath"
	"strings"
)

// naming lets the user name a saved claim.
type naming struct {
	ID string `placeholder:"NAME" help:"Call the saved claim NAME/error. The default comes from the network's file."`
}

// id returns the id of the lemma about a file. The default differs from every
// lemma's id, also for a file like square.json.
func (n naming) id(path string) (string, error) {
	if n.ID == "" {
		return slug("file " + strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), nil
	}
	if n.ID != slug(n.ID) {
		return "", fmt.Errorf("--id: %q must be lower-case letters and digits, joined by hyphens", n.ID)
	}
	return n.ID, nil
}

func slug(text string) string {
	isGap := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), isGap), "-")
}
