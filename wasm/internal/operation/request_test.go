package operation

import (
	"strings"
	"testing"
	"testing/fstest"

	"example.com/runner/wasm/abi"
)

func answer(op, request string) string {
	var out strings.Builder
	if err := Run([]string{op}, fstest.MapFS{}, strings.NewReader(request), &out); err != nil {
		return "refused: " + err.Error()
	}
	return strings.ReplaceAll(out.String(), `\"`, `"`)
}

func TestKeysOfARequest(t *testing.T) {
	for _, c := range []struct{ op, request, want string }{
		{"locate", `{"txt":"x"}`, `refused: the request needs the key "text"; it has "txt"`},
		{"locate", ``, `refused: the request needs the key "text"`},
		{"locate", `{"Text":""}`, `"files":[]`},
		{"locate", `{"text":"x"} {}`, `refused: read the request`},
		{"locate", `{"text":7}`, `refused: read the request`},
		{"hunks", `{"files":[{"path":"a"},{"new":"x"}]}`, `refused: the request needs the key "files[1].path"`},
		{"merge", `{"pages":[{"frsh":"x"}]}`, `key "pages[0].frsh" is not known`},
		{"graph", `{"limits":{"fileBytes":9,"files":9,"depth":9,"deep":1}}`, `key "limits.deep" is not known`},
	} {
		if got := answer(c.op, c.request); !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, want %s", c.op, c.request, got, c.want)
		}
	}
}

func TestEachStableOperationWarnsOfAnUnknownKey(t *testing.T) {
	required := map[string]string{"locate": `"text":"x",`, "affected": `"paths":[],`, "outline": `"paths":[],`, "hunks": `"files":[],`, "merge": `"pages":[],`}
	for _, op := range abi.Operations() {
		if got := answer(op.Name, "{"+required[op.Name]+`"colour":1}`); !strings.Contains(got, `key "colour" is not known`) {
			t.Errorf("%s: %s", op.Name, got)
		}
	}
}
