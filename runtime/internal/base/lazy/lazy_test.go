package lazy

import "testing"

func TestABadPatternFailsATestThatNeverUsesIt(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	MustCompile("(")
}
