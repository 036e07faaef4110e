package main

import (
	"iter"
	"slices"
)

// Go wraps a function in a loop that starts with a table of all its labels. It jumps by noting a label and
// going round that loop, and the same table resumes the function after a switch of goroutines.

var resumePoint = instruction{opLocalGet, []byte{resumeLocal}}

// blocks names blocks by the position of their start, and has the innermost last.
type blocks []int

// at returns the block that a branch of that depth goes to, or -1 for the function itself.
func (open blocks) at(depth int) int {
	if depth >= len(open) {
		return -1
	}
	return open[len(open)-1-depth]
}

// depthOf is the opposite of at. It reports whether the block is open.
func (open blocks) depthOf(block int) (int, bool) {
	i, found := slices.BinarySearch(open, block)
	return len(open) - 1 - i, found
}

// nested yields each position in code, with the blocks that are open before it.
func nested(code []instruction) iter.Seq2[int, blocks] {
	return func(yield func(int, blocks) bool) {
		var open blocks
		for i, in := range code {
			switch {
			case !yield(i, open):
				return
			case in.opens():
				open = append(open, i)
			case in.op == opEnd && len(open) > 0:
				open = open[:len(open)-1]
			}
		}
	}
}

// dispatchOf returns the position of the code that goes through the table, or -1, and the depth of each label from there.
func dispatchOf(code []instruction) (at int, depths []int) {
	at = slices.IndexFunc(code, func(in instruction) bool { return in.op == opBrTable }) - 1
	if at < 0 || !isReload(code) || !code[at].is(opLocalGet, resumeLocal) {
		return -1, nil
	}
	table := reader(code[at+1].operands)
	for range table.unsigned() + 1 {
		depths = append(depths, table.unsigned())
	}
	return at, depths
}

// isJump reports whether code starts by noting a label and going round the loop.
func isJump(code []instruction) bool {
	return startsWith(code, opI32Const, opLocalSet, opBr) && code[1].number() == resumeLocal
}

// threadJumps makes forward jumps direct.
func threadJumps(code []instruction) []instruction {
	at, depths := dispatchOf(code)
	if at < 0 {
		return code
	}
	var out []instruction
	var around blocks
	for i, open := range nested(code) {
		if i == at {
			around = slices.Clone(open)
		}
		if out = append(out, code[i]); i < at || !isJump(code[i-2:]) {
			continue
		}
		if depth, ahead := open.depthOf(around.at(depths[code[i-2].number()])); ahead {
			out = append(out[:len(out)-3], instruction{opBr, unsigned(depth)})
		}
	}
	return out
}

// chainDispatch replaces the table with a comparison for each label that is still reached through it: the
// start of a loop, or the return from a call. wazero forgets at a table all that it knew of bounds.
func chainDispatch(code []instruction) []instruction {
	at, depths := dispatchOf(code)
	if at < 0 {
		return code
	}
	const labelBits = 1<<16 - 1 // of a return address
	var loops, returns []int
	var label int
	for i, open := range nested(code) {
		switch rest := code[i:]; {
		case isJump(rest) && !slices.Contains(loops, rest[0].number()):
			loops = append(loops, rest[0].number())
		case isPush(rest):
			label = rest[moveLength+1].number() & labelBits
		case isReload(rest) && startsWith(rest[2:], opBrIf, opEnd):
			// A panic does not return, and a call to grow the stack, which is under an if too, starts the function again.
			if code[open.at(0)].op == opIf || rest[4].op == opUnreachable {
				rest[2].op = opBr
			} else {
				returns = append(returns, label)
			}
		}
	}
	if len(returns) > 1 {
		loops = append(loops, 0) // a plain call need not pass them all
	}
	var chain []instruction
	for _, label := range slices.Concat(loops, returns) {
		chain = append(chain, resumePoint, i32(label), instruction{op: opI32Eq}, instruction{opBrIf, unsigned(depths[label])})
	}
	return dropIdleBlocks(slices.Concat(code[:at], chain, code[at+2:]))
}

// dropIdleBlocks removes the blocks and loops that no branch goes to.
func dropIdleBlocks(code []instruction) []instruction {
	needed := map[int]bool{-1: true}
	for i, open := range nested(code) {
		if in := code[i]; in.op == opBr || in.op == opBrIf {
			needed[open.at(in.number())] = true
		} else if in.op == opIf {
			needed[i] = true
		}
	}
	var out []instruction
	var kept blocks
	for i, open := range nested(code) {
		in := code[i]
		switch {
		case in.opens() && !needed[i], in.op == opEnd && !needed[open.at(0)]:
			continue
		case in.opens():
			kept = append(kept, i)
		case in.op == opEnd && len(kept) > 0:
			kept = kept[:len(kept)-1]
		case in.op == opBr || in.op == opBrIf:
			depth, _ := kept.depthOf(open.at(in.number()))
			in.operands = unsigned(depth)
		}
		out = append(out, in)
	}
	return out
}
