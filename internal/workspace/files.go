package workspace

import (
	"slices"
	"sync"

	"github.com/daybook/daybook/internal/memory"
)

// cachedFiles reads each file and lists each folder once. A Memory may call it from
// several goroutines.
type cachedFiles struct {
	disk memory.Files

	mu       sync.Mutex
	contents map[string]func() ([]byte, error)
	listings map[string]func() ([]string, error)
}

func newCachedFiles(disk memory.Files) *cachedFiles {
	return &cachedFiles{disk: disk, contents: map[string]func() ([]byte, error){}, listings: map[string]func() ([]string, error){}}
}

// Read implements memory.Files.
func (c *cachedFiles) Read(path string) ([]byte, error) {
	return once(&c.mu, c.contents, path, c.disk.Read)
}

// List implements memory.Files.
func (c *cachedFiles) List(dir string) ([]string, error) {
	names, err := once(&c.mu, c.listings, dir, c.disk.List)
	return slices.Clone(names), err
}

// once returns what load gives for a key, and calls it only the first time. The
// mutex is not held meanwhile, so different keys load side by side.
func once[T any](mu *sync.Mutex, known map[string]func() (T, error), key string, load func(string) (T, error)) (T, error) {
	mu.Lock()
	get := known[key]
	if get == nil {
		get = sync.OnceValues(func() (T, error) { return load(key) })
		known[key] = get
	}
	mu.Unlock()
	return get()
}
