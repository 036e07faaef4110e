package plan

import (
	"reflect"

	"example.com/runner/runtime/internal/base/text"
)

// Join makes one file of two branches' versions of a plan or of a task's evidence, named from the
// record's folder. It is nil for another file, and for plans whose tasks differ.
func Join(name string, ours, theirs []byte) []byte {
	if !Reserves(name) {
		return nil
	}
	if name != planFile {
		return ours // evidence names the sources that it was taken on, so a merge that changes them makes either side stale
	}
	var left, right Stored
	if text.ReadJSON(ours, &left) != nil || text.ReadJSON(theirs, &right) != nil ||
		!reflect.DeepEqual(left.Tasks, right.Tasks) || !reflect.DeepEqual(left.Dropped, right.Dropped) {
		return nil
	}
	return ours
}
