package verdict_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestCannotStartAProcess(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	if slices.Contains(strings.Fields(string(out)), "os/exec") {
		t.Error("the package depends on os/exec")
	}
}
