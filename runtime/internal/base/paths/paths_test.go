package paths

import "testing"

func TestWithin(t *testing.T) {
	for _, c := range []struct{ dir, file, want string }{
		{"a", "a", "."}, {"a", "a/b/c", "b/c"}, {".", "a", "a"}, {"/a", "/a/b", "b"},
		{"a", "ab", ""}, {"a", "a/../b", ""}, {".", "../a", ""}, {".", "/a", ""},
	} {
		if got, ok := Within(c.dir, c.file); ok != (c.want != "") || ok && got != c.want {
			t.Errorf("Within(%q, %q) = %q, %v", c.dir, c.file, got, ok)
		}
	}
}

func TestMatch(t *testing.T) {
	for name, want := range map[string]bool{"a.go": true, "a/b.go": false, "[": false} {
		if got := Match([]string{"[", "*.go"}, name); got != want {
			t.Errorf("%q: got %v", name, got)
		}
	}
}
