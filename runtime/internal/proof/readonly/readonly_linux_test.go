package readonly

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestGuards(t *testing.T) {
	for name, newGuard := range map[string]func(dir string) *Guard{
		"mount":    func(dir string) *Guard { return newMountGuard(t.Context(), dir) },
		"landlock": newLandlockGuard,
	} {
		t.Run(name, func(t *testing.T) {
			home, err := filepath.EvalSymlinks(t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			run := func(start func(*exec.Cmd) error, script string) bool {
				cmd := exec.Command("sh", "-ec", script)
				cmd.Dir = home
				if err := start(cmd); err != nil {
					t.Fatal(err)
				}
				return cmd.Wait() == nil
			}
			run((*exec.Cmd).Start, "mkdir 'my app' other; echo rows >'my app/db'; ln -s 'my app' link; touch note")
			guard := newGuard(filepath.Join(home, "my app"))
			if guard == nil {
				t.Skip("this kernel does not offer it")
			}
			for script, allowed := range map[string]bool{
				"grep -q rows link/db":                          true,
				"echo x >note; echo x >/dev/null":               true,
				"mkdir other/d; : >other/f; mv other/f other/d": true,
				"echo x >new":                                   !guard.ClosesParents,
				"echo x >>link/db":                              false,
				": >'my app/db'":                                false,
				"truncate -s0 link/db":                          false,
				"rm link/db":                                    false,
				"mv link/db other":                              false,
				"mkdir link/new":                                false,
				"ln link/db other/hard; : >other/hard":          false,
			} {
				if got := run(guard.Start, script); got != allowed {
					t.Errorf("%s: allowed is %v", script, got)
				}
			}
			if data, _ := os.ReadFile(filepath.Join(home, "my app", "db")); string(data) != "rows\n" {
				t.Errorf("the file holds %q", data)
			}
			if !run((*exec.Cmd).Start, ": >link/db") {
				t.Error("the guard also binds commands that it did not start")
			}
		})
	}
}
