package git

import "testing"

func TestIsTooOld(t *testing.T) {
	for version, want := range map[string]bool{
		"git version 1.8.3.1\n":                true,
		"git version 2.30.1 (Apple Git-130)\n": true,
		"git version 2.31.0.windows.1\n":       false,
		"git version 3.0.0\n":                  false,
		"a wrapper's own words\n":              false,
	} {
		if got := isTooOld(version); got != want {
			t.Errorf("%q: got %v", version, got)
		}
	}
}
