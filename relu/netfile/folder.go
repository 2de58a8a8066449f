package netfile

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/relucert/relucert/relu"
)

// A folder serves a model's external data. It reads each file once, so that the
// digest is of the very bytes that gave the weights.
type folder struct {
	path     string
	contents map[string][]byte
	used     []External
	size     int
}

func (f *folder) read(name string) ([]byte, error) {
	if data, ok := f.contents[name]; ok {
		return data, nil
	}
	if !filepath.IsLocal(name) {
		return nil, errors.New("it must lie in the model's own folder")
	}
	root, err := os.OpenRoot(f.path) // which also keeps links from leading out
	if err != nil {
		return nil, withoutPath(err)
	}
	defer root.Close() //nolint:errcheck // it was only read
	switch info, err := root.Stat(name); {
	case errors.Is(err, os.ErrNotExist):
		return nil, errors.New("the file is missing; copy it into the model's folder")
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular(): // a pipe would block
		return nil, errors.New("it is not a regular file")
	}
	data, err := readAll(root.Open(name))
	if err != nil {
		return nil, err
	}
	if f.size += len(data); f.size > relu.MaxFileBytes {
		return nil, relu.ErrFileTooLarge
	}
	if isLFSPointer(data) {
		return nil, errLFSPointer
	}
	f.contents[name] = data
	f.used = append(f.used, External{name, sum(data)})
	return data, nil
}
