package change

import (
	"fmt"
	"strings"
	"testing"

	"example.com/runner/wasm/abi"
)

func TestRows(t *testing.T) {
	letters := func(text string) *Version {
		return NewVersion(Content{Data: []byte(strings.Join(strings.Split(text, ""), "\n") + "\n")}, abi.FileOutline{})
	}
	for _, c := range []struct{ old, new, want string }{
		{"abc", "aXc", "1 a1|2-b0|0+X2|3 c3"},
		{"abc", "Xabc", "0+X1|1 a2"},
		{"abc", "ab", "2 b2|3-c0"},
		{"abc", "XbY", "1-a0|0+X1|2 b2|3-c0|0+Y3"},
		{"abcdefg", "bcdefY", "1-a0|2 b1|00|6 f5|7-g0|0+Y6"},
	} {
		var got []string
		for _, row := range NewFile("a.txt", letters(c.old), letters(c.new), &Rules{}).Rows(1) {
			got = append(got, fmt.Sprintf("%d%s%s%d", row.Old, row.Sign, row.Text, row.New))
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s to %s: got %q, want %s", c.old, c.new, got, c.want)
		}
	}
}
