package testrun_test

import (
	"strings"
	"testing"

	"example.com/runner/runtime/internal/proof/testrun"
)

func TestMeetConditions(t *testing.T) {
	const serde = "#![cfg(feature = \"serde\")]\n"
	for _, c := range []struct{ runner, run, text, want string }{
		{"cargo", "cargo test --test a", serde + serde + `#![cfg(feature="no-std")]`, "cargo test --test a --features=no-std --features=serde"},
		{"cargo", "cargo test --lib -- a::", serde, "cargo test --lib --features=serde -- a::"},
		{"cargo", "cargo test --test a", "// " + serde + `#![cfg(not(feature = "std"))]`, "cargo test --test a"},
		{"cargo", "cargo test --test a", `#![cfg(feature = "a; b")]`, "cargo test --test a"},
		{"pytest", "pytest a.py", serde, "pytest a.py"},
	} {
		got := testrun.MeetConditions(testrun.Command{Runner: c.runner, Run: c.run}, rules, strings.Split(c.text, "\n"))
		if got.Run != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got.Run, c.want)
		}
	}
}

func TestSwitchedOn(t *testing.T) {
	for text, want := range map[string]string{
		`    #[cfg(all(feature = "std", feature = "kv"))]`: "cargo test --features=kv --features=std|cargo test --all-features",
		`#[cfg(not(feature = "std"))]`:                     "cargo test --all-features",
	} {
		var got []string
		for _, command := range testrun.SwitchedOn(testrun.Command{Runner: "cargo", Run: "cargo test"}, rules, []string{text}) {
			got = append(got, command.Run)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
