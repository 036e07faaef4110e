package runtime_test

import (
	"os"
	"testing"

	"github.com/spf13/afero"
)

// cacheDir spares each test the seconds that compiling the scanner takes.
var cacheDir string

func TestMain(m *testing.M) {
	var err error
	if cacheDir, err = os.MkdirTemp("", "runner-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cacheDir)
	m.Run()
}

func write(t testing.TB, fsys afero.Fs, name, content string) {
	t.Helper()
	if err := afero.WriteFile(fsys, name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}
