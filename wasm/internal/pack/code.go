package main

import (
	"fmt"
	"slices"
)

// In Go's functions, local 0 says where to resume and local 1 is the stack pointer.
const (
	resumeLocal = 0
	stackLocal  = 1
)

// function is an entry of the code section.
type function struct {
	locals []byte
	code   []instruction
	pinned bool
}

func (f function) body() []byte {
	if f.pinned {
		f.code = keepBounds(checkFrame(f.code))
	}
	return slices.Concat(f.locals, encode(f.code...))
}

// tighten reads and rewrites each function of a code section. deferReturn is the number of runtime.deferreturn.
func tighten(section reader, deferReturn int) ([]function, error) {
	functions := make([]function, section.unsigned())
	for f := range functions {
		body := reader(section.take(section.unsigned()))
		whole := body
		for range body.unsigned() { // the locals
			body.unsigned()
			body.take(1)
		}
		functions[f].locals = whole[:len(whole)-len(body)]
		var code []instruction
		for len(body) > 0 {
			in, err := body.instruction()
			if err != nil {
				return nil, fmt.Errorf("function body %d: %w; add it to wasm/internal/pack/binary.go", f, err)
			}
			code = append(code, in)
		}
		code = threadJumps(code)
		// A function that defers is also resumed where it recovers from a panic, which its code does not show.
		if !slices.ContainsFunc(code, func(in instruction) bool { return in.is(opCall, deferReturn) }) {
			code = chainDispatch(code)
		}
		code, pinned := pinFrame(code)
		functions[f].code, functions[f].pinned = shorten(foldOffsets(code)), pinned
	}
	return functions, nil
}

func startsWith(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, func(in instruction, op byte) bool {
		return in.op == op
	})
}

// foldOffsets moves the offset of a stack slot into the load or store that uses it. Go adds it in
// 64 bits, which also hides from the host that neighbouring slots need only one bounds check.
func foldOffsets(code []instruction) []instruction {
	var out []instruction
	for i := 0; i < len(code); i++ {
		out = append(out, code[i])
		if !startsWith(code[i:], opLocalGet, opExtend, opI64Const, opI64Add, opWrap) ||
			code[i].number() != stackLocal || code[i+2].number() < 0 {
			continue
		}
		offset := code[i+2]
		i += 4
		if access := accessOf(code[i+1:]); access != nil {
			operands := reader(access.operands)
			access.operands = append(unsigned(operands.unsigned()), unsigned(operands.unsigned()+offset.number())...)
		} else {
			out = append(out, instruction{opI32Const, offset.operands}, instruction{op: opI32Add})
		}
	}
	return out
}

// accessOf returns the load or store that takes the value on top of the stack as its address, if
// only arithmetic comes first.
func accessOf(code []instruction) *instruction {
	above := 0
	for i := range code {
		switch op := code[i].op; {
		case op >= opFirstLoad && op < opFirstStore && above == 0, op >= opFirstStore && op <= opLastStore && above == 1:
			return &code[i]
		case op == opLocalGet, op == opGlobalGet, op >= opI32Const && op <= opF64Const:
			above++
		case operandCount(op) > 0 && operandCount(op) <= above:
			above -= operandCount(op) - 1
		default:
			return nil
		}
	}
	return nil
}

// shorten replaces the last few instructions, again and again, with fewer that do the same.
func shorten(code []instruction) []instruction {
	var out []instruction
	endsWith := func(ops ...byte) bool { return len(out) >= len(ops) && startsWith(out[len(out)-len(ops):], ops...) }
	for _, in := range code {
		out = append(out, in)
		switch n := len(out); {
		case endsWith(opI64Const, opWrap) && out[n-2].number() >= 0:
			out = append(out[:n-2], instruction{opI32Const, out[n-2].operands})
		case endsWith(opExtend, opWrap):
			out = out[:n-2]
		case endsWith(opExtend, opI64Eqz):
			out = append(out[:n-2], instruction{op: opI32Eqz})
		case endsWith(opI32Eqz, opI32Eqz, opIf):
			out = append(out[:n-3], in)
		case endsWith(opLocalSet, opLocalGet) && out[n-2].number() == in.number() && in.number() > stackLocal:
			out = append(out[:n-2], instruction{opLocalTee, in.operands})
		case endsWith(opI32Const, opI32Add) && out[n-2].number() == 0:
			out = out[:n-2]
		case endsWith(opIf, opBr, opEnd) && out[n-2].number() > 0:
			out = append(out[:n-3], instruction{opBrIf, unsigned(out[n-2].number() - 1)})
		}
	}
	return out
}
