package relu

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"

	"github.com/relucert/relucert/exact"
)

// Digest returns a SHA-256 of the weights, in hexadecimal. Networks with the
// same weights have the same digest, whatever file or machine they come from.
// Saved certificates hold it, so its definition must never change.
func (n Network) Digest() string {
	whole := sha256.New()
	known := map[Layer][sha256.Size]byte{}
	var buffer []byte
	var sum [sha256.Size]byte
	for _, l := range n.Layers() {
		var ok bool
		if sum, ok = known[l]; !ok {
			buffer = l.appendCanonical(buffer[:0])
			sum = sha256.Sum256(buffer)
			known[l] = sum
		}
		whole.Write(sum[:])
	}
	return hex.EncodeToString(whole.Sum(nil))
}

// appendCanonical encodes the number of inputs and then each row: its non-zero
// weights, each after its column counted from 1, then 0 and its bias.
func (l Layer) appendCanonical(out []byte) []byte {
	out = binary.AppendUvarint(out, uint64(l.Inputs()))
	for i, b := range l.bias {
		for j, w := range l.weights.Row(i) {
			out = appendCanonical(binary.AppendUvarint(out, uint64(j+1)), w)
		}
		out = appendCanonical(append(out, 0), b)
	}
	return out
}

// appendCanonical encodes x as a float64 if it is one, and otherwise by the
// parts of (p/q)·2^exp, which are unique.
func appendCanonical(out []byte, x exact.Rat) []byte {
	if x.IsDyadic() && x.Bits() <= 54 {
		if f, isFloat := x.Float64(); isFloat {
			return binary.BigEndian.AppendUint64(append(out, 'f'), math.Float64bits(f))
		}
	}
	p, q, exp := x.Parts()
	return fmt.Appendf(out, "r%d,%x,%x,%d;", p.Sign(), p.Bytes(), q.Bytes(), exp)
}
