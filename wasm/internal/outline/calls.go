package outline

import "example.com/runner/wasm/abi"

// findCalls records the names that are called or selected, apart from where they are defined.
func (r *Reader) findCalls() {
	defines := make([]bool, len(r.Code)+1)
	for _, span := range r.Spans {
		defines[span.Name] = true
	}
	for i := range r.Code {
		name := r.Word(i)
		if name != "" && !defines[i] && (r.Mark(i-1) == '.' || r.Mark(i+1) == '(' && r.Code[i].End == r.Code[i+1].Start) {
			r.Calls = append(r.Calls, abi.Call{Name: name, Line: r.Line(i)})
		}
	}
}
