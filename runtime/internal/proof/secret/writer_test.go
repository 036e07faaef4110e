package secret

import (
	"strings"
	"testing"
)

func TestWriterFindsASecretAcrossWrites(t *testing.T) {
	const printed = "a hunter22\nb hunter22"
	for cut := range len(printed) {
		var got strings.Builder
		w := New([]string{"TOKEN=hunter22"}, nil, &Rules{Names: []string{"token"}}).Writer(&got)
		for _, part := range []string{printed[:cut], printed[cut:]} {
			if _, err := w.Write([]byte(part)); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Flush(); err != nil || got.String() != "a [redacted]\nb [redacted]" {
			t.Errorf("cut at %d: %q, %v", cut, got.String(), err)
		}
	}
}
