package main

import "slices"

// wazero skips a bounds check when it has checked the same value, at an offset as far, on every path that leads there.
// These passes help it to see that for a pinned frame. They change nothing that the function does.

// checkFrame has a function start by reading its farthest slot.
func checkFrame(code []instruction) []instruction {
	end := 0
	for i, in := range code {
		if !in.is(opLocalGet, stackLocal) {
			continue
		}
		if access := accessOf(code[i+1:]); access != nil {
			operands := reader(access.operands)
			operands.unsigned() // the alignment
			end = max(end, operands.unsigned()+addressBytes)
		}
	}
	if end == 0 {
		return code
	}
	// What is known of a local is lost at the start of a loop.
	at := 1 + slices.IndexFunc(code, func(in instruction) bool { return in.op == opLocalSet })
	for code[at].op == opBlock || code[at].op == opLoop {
		at++
	}
	return slices.Insert(code, at, stackPointer, instruction{
		opI32Load8, append([]byte{0}, unsigned(end-1)...),
	}, instruction{op: opDrop})
}

// keepBounds carries that check past the places where paths meet. wazero loses it at an if that has
// no else, and takes the stack local for a new value unless it is set again on its first use there.
func keepBounds(code []instruction) []instruction {
	var out []instruction
	hasElse, met := map[int]bool{}, false
	for i, open := range nested(code) {
		in := code[i]
		if met && in.op <= opReturn {
			out, met = append(out, stackPointer, instruction{opLocalSet, stackPointer.operands}), false
		}
		switch {
		case in.op == opElse:
			hasElse[open.at(0)] = true
		case in.op == opEnd && len(open) > 0:
			bare := code[open.at(0)].op == opIf && !hasElse[open.at(0)]
			if bare {
				out = append(out, instruction{op: opElse})
			}
			const tail = 3 // the end of the outermost block, a constant to return, and the function's end
			met = (!bare || !code[i-1].leaves()) && !code[i+1].leaves() && i < len(code)-tail
		case met && in.is(opLocalGet, stackLocal):
			out, in, met = append(out, in), instruction{opLocalTee, in.operands}, false
		}
		out = append(out, in)
	}
	return out
}
