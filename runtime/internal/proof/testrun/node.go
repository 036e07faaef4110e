package testrun

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

//go:embed scripts
var embedded embed.FS

// nodeProgram tells scripts/preload.cjs which program gets which flags.
type nodeProgram struct {
	Script string   `json:"script"`
	When   []string `json:"when,omitempty"`
	Unless []string `json:"unless,omitempty"`
	Flags  []string `json:"flags"`
	First  bool     `json:"first"`
	Report string   `json:"report,omitempty"`
	// Fits and Unfit are regular expressions for the program's arguments.
	Fits  string `json:"fits,omitempty"`
	Unfit string `json:"unfit,omitempty"`
}

// writeScripts puts our reporters for JavaScript runners into a folder.
func writeScripts(folder string) error {
	scripts, err := fs.Sub(embedded, "scripts")
	if err != nil {
		return err
	}
	return os.CopyFS(folder, scripts)
}

// preload makes Node add flags to the runners that a wrapper starts. A shim could not: package
// managers put node_modules/.bin first on PATH.
func (r *request) preload() error {
	if len(r.nodePrograms) == 0 {
		return nil
	}
	option := fmt.Sprintf("--require %q", filepath.ToSlash(filepath.Join(r.folder, "preload.cjs")))
	settings, err := json.Marshal(map[string]any{"option": option, "shims": r.shims(), "programs": r.nodePrograms})
	if err != nil {
		return err
	}
	r.env.add("NODE_OPTIONS", " ", option)
	return errors.Join(
		writeScripts(r.folder),
		os.WriteFile(filepath.Join(r.folder, "preload.json"), settings, 0o600),
		// A script may set the variable anew.
		r.shim("node", fmt.Sprintf(`case $NODE_OPTIONS in *%[1]s*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS "%[1]s ;; esac`+"\n", quote(option))),
	)
}
