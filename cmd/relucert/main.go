// Relucert verifies the approximation theory of deep ReLU networks.
package main

import (
	"github.com/relucert/relucert/cli"
	"github.com/relucert/relucert/lemmas"
)

func main() { cli.Main(lemmas.Catalogue) }
