package relu

import "fmt"

// The limits on network files, in every format.
const (
	MaxFileBytes = 1 << 29
	MaxLayers    = 1_000_000
	// MaxWeights counts the non-zero weights and biases. A JSON file counts a
	// repeated layer once.
	MaxWeights = 1 << 24
)

// The refusals past those limits, which every file format shares.
var (
	ErrFileTooLarge = fmt.Errorf("the file is past the limit of %d MiB", MaxFileBytes>>20)
	ErrTooDeep      = fmt.Errorf("the network is past the limit of %d layers", MaxLayers)
)
