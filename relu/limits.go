package relu

// The limits on network files, in every format.
const (
	MaxFileBytes = 1 << 29
	MaxLayers    = 1_000_000
	// MaxWeights counts the non-zero weights and biases. A JSON file counts a
	// repeated layer once.
	MaxWeights = 1 << 24
)
