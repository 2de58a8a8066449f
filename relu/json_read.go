package relu

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/relucert/relucert/exact"
)

const jsonVersion = 1

// DecodeJSON reads a network file:
//
//	{"version": 1, "layers": [
//	  {"weights": [[2], [2], [2]], "bias": [0, -1, -2]},
//	  {"weights": [[1, "-2", "1/1"]]}
//	]}
//
// It also returns how it read the bare numbers, or "" if their decimal and
// floating-point values agree. An error names the cause and the place.
func DecodeJSON(data []byte) (Network, Numbers, error) {
	if len(data) > MaxFileBytes {
		return Network{}, "", ErrFileTooLarge
	}
	var text strings.Builder
	text.Grow(len(data))
	if _, err := io.Copy(&text, transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop))); err != nil {
		return Network{}, "", err
	}
	r := jsonReader{
		scanner:      scanner{text: text.String()},
		knownNumbers: map[string]exact.Rat{},
		knownLayers:  map[string]Layer{},
	}
	if r.peek(); r.pos == len(r.text) {
		return Network{}, "", errors.New("the file is empty")
	}
	if err := r.file(); err != nil {
		return Network{}, "", fmt.Errorf("%s: %w", r.place(), err)
	}
	net, err := New(r.layers...)
	if !r.readingMatters {
		return net, "", err
	}
	return net, r.reading, err
}

type jsonReader struct {
	scanner
	layers []Layer

	reading        Numbers // "" until a number needs it
	readingMatters bool

	// What a text stood for. Deep networks repeat their layers, and so share them.
	knownNumbers map[string]exact.Rat
	knownLayers  map[string]Layer

	weights, expansion int // what counts towards the limits

	// Room for one layer.
	entries []exact.Entry
	rows    [][]exact.Entry
}

func (r *jsonReader) file() error {
	err := r.object(`a network, like {"layers": [{"weights": [[1]]}]}`, []string{"version", "numbers", "layers"}, func(key string) error {
		switch key {
		case "version":
			return r.version()
		case "numbers":
			_, err := r.numbers()
			return err
		}
		return r.sequence("[]", "a list of layers", r.nextLayer)
	})
	if err != nil {
		// A later version explains any other fault, wherever its key stands.
		if value, found := (scanner{text: r.text}).valueOf("version"); found {
			if later := value.version(); errors.Is(later, errLaterVersion) {
				r.scanner = value
				return later
			}
		}
		return err
	}
	if r.peek(); r.pos < len(r.text) {
		return r.expected("the end of the file")
	}
	if len(r.layers) == 0 {
		return errors.New(`a network needs "layers", with at least one layer`)
	}
	return nil
}

var errLaterVersion = errors.New("it needs a newer relucert")

func (s *scanner) version() error {
	after := *s
	word, err := after.quoted("")
	if err != nil {
		word = after.word()
		after.pos += len(word)
	}
	switch v, err := strconv.ParseFloat(word, 64); {
	case err == nil && v == jsonVersion:
		*s = after
		return nil
	case err == nil && v > jsonVersion:
		return fmt.Errorf("the file has format version %.40s; %w", word, errLaterVersion)
	}
	return s.expected("the version 1")
}

func (r *jsonReader) nextLayer() error {
	if len(r.layers) == MaxLayers {
		return ErrTooDeep
	}
	// No key or number holds a brace, so a valid layer ends at the first.
	r.peek()
	text := r.text[r.pos:]
	text = text[:strings.IndexByte(text, '}')+1]
	l, known := r.knownLayers[text]
	if known {
		r.pos += len(text)
	} else {
		var err error
		if l, err = r.layer(); err != nil {
			return fmt.Errorf("layer %d: %w", len(r.layers)+1, err)
		}
		r.knownLayers[text] = l
	}
	r.layers = append(r.layers, l)
	return nil
}

func errWeights() error {
	return fmt.Errorf("the network is past the limit of %d non-zero weights", MaxWeights)
}

func (r *jsonReader) layer() (Layer, error) {
	var weights exact.Matrix
	var bias []exact.Entry
	biases := -1
	r.entries = r.entries[:0]
	err := r.object(`a layer, like {"weights": [[1]], "bias": [0]}`, []string{"weights", "bias"}, func(key string) (err error) {
		if key == "weights" {
			weights, err = r.matrix()
		} else if bias, biases, err = r.vector(); err != nil {
			err = fmt.Errorf("bias: %w", err)
		}
		return err
	})
	switch {
	case err != nil:
		return Layer{}, err
	case weights.Cols() == 0:
		return Layer{}, errors.New(`it needs "weights", with at least one row and one column`)
	case biases >= 0 && biases != weights.Rows():
		return Layer{}, fmt.Errorf(`"bias" has length %d, but "weights" is %d×%d; both need one entry per output`, biases, weights.Rows(), weights.Cols())
	}
	dense := make([]exact.Rat, weights.Rows())
	for _, e := range bias {
		dense[e.Col] = e.Value
	}
	return layerOwning(weights, dense), nil
}

func (r *jsonReader) matrix() (exact.Matrix, error) {
	cols := 0
	r.rows = r.rows[:0]
	err := r.sequence("[]", "a list of rows, like [[1, 2], [3, 4]]", func() error {
		row, length, err := r.vector()
		switch {
		case err != nil:
			return fmt.Errorf("row %d: %w", len(r.rows)+1, err)
		case len(r.rows) > 0 && length != cols:
			return fmt.Errorf("ragged rows: row %d has length %d, but row 1 has length %d", len(r.rows)+1, length, cols)
		case len(r.rows) == maxWidth:
			return errWidth()
		case len(row) == 0:
			r.weights++ // an empty row takes room too
		}
		cols, r.rows = length, append(r.rows, row)
		return nil
	})
	if err != nil {
		return exact.Matrix{}, err
	}
	return exact.Sparse(cols, r.rows...), nil
}

const maxWidth = 1 << 20

func errWidth() error { return fmt.Errorf("the width is past the limit of %d", maxWidth) }

// vector reads a list of numbers. Its entries last until the next layer.
func (r *jsonReader) vector() (nonZero []exact.Entry, length int, err error) {
	if len(r.entries) > 1<<14 { // new room is cheaper than moving the earlier rows again and again
		r.entries = make([]exact.Entry, 0, 1<<14+1<<12)
	}
	start := len(r.entries)
	err = r.sequence("[]", "a list of numbers in [ ]", func() error {
		x, err := r.number()
		switch {
		case err != nil:
			return err
		case length == maxWidth:
			return errWidth()
		case r.weights > MaxWeights:
			return errWeights()
		case !x.IsZero():
			r.entries = append(r.entries, exact.Entry{Col: length, Value: x})
			r.weights++
		}
		length++
		return nil
	})
	return r.entries[start:], length, err
}
