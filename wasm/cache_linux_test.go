package wasm

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/runner/wasm/abi"
)

// systemd's MemoryDenyWriteExecute refuses executable memory, and wazero then interprets the module.
func TestAWarmCacheWorksWithoutExecutableMemory(t *testing.T) {
	const childVariable = "RUNNER_TEST_WARM_CACHE"
	scan := func(cacheDir string) {
		s, err := New(t.Context(), Options{CacheDir: cacheDir})
		must(t, err)
		defer s.Close()
		found, err := s.Scan(t.Context(), goModule(t), abi.ScanRequest{})
		if err != nil || found.BuildSystem != "go modules (go.mod)" {
			t.Fatalf("%+v: %v", found, err)
		}
	}
	// The refusal cannot be undone, so it gets a process of its own.
	if cacheDir := os.Getenv(childVariable); cacheDir != "" {
		if err := unix.Prctl(unix.PR_SET_MDWE, unix.PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0); err != nil {
			t.Skipf("this kernel cannot refuse executable memory: %v", err)
		}
		scan(cacheDir)
		return
	}
	cacheDir := filledCache(t)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), childVariable+"="+cacheDir)
	said, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	if strings.Contains(string(said), "--- SKIP") {
		t.Skipf("%s", said)
	}
	if len(cacheIn(cacheDir).files()) == 0 {
		t.Error("the cache was emptied, so the next process must compile again")
	}
}
