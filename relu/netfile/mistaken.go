package netfile

import (
	"bytes"
	"errors"
	"fmt"
)

var errLFSPointer = errors.New(`this is a Git LFS pointer, not the file itself; fetch that with "git lfs pull"`)

func isLFSPointer(data []byte) bool {
	return bytes.HasPrefix(data, []byte("version https://git-lfs."))
}

// checkKind names the files that people mistake for a network.
func checkKind(data []byte) error {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	has := func(text string) bool { return bytes.Contains(data, []byte(text)) }
	isZip := starts("PK\x03\x04")
	isPickle := len(data) > 1 && data[0] == 0x80 && data[1] <= 5
	export := func(kind, how string) error {
		return fmt.Errorf("this is %s, not a JSON or ONNX network; export the model with %s", kind, how)
	}
	switch {
	case len(data) == 0:
		return errors.New("the file is empty")
	case isLFSPointer(data):
		return errLFSPointer
	case isZip && (has("data.pkl") || has("archive_format")), isPickle && has("torch"):
		return export("a PyTorch checkpoint", "torch.onnx.export")
	case isZip && has("model.weights.h5"), starts("\x89HDF"):
		return export("a Keras or HDF5 file", `model.export("model.onnx", format="onnx")`)
	case isPickle:
		return export("a Python pickle, such as a PyTorch checkpoint or a scikit-learn model", "torch.onnx.export or skl2onnx")
	case len(data) > 8 && bytes.HasPrefix(data[4:], []byte("\x00\x00\x00\x00{")):
		return export("a safetensors file", "torch.onnx.export")
	case isZip, starts("\x1f\x8b"):
		return errors.New("this is a compressed archive; unpack the JSON or ONNX network first")
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")):
		return errors.New("this is a web page or XML, not a JSON or ONNX network; download the raw file")
	}
	return nil
}
