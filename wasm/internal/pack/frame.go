package main

import "slices"

// Go moves its stack pointer around each call, and reads it back afterwards. wazero checks the bounds of
// every address that it has not seen before, and those checks would be half of the machine code. But a stack
// that never shrinks moves only while its functions are unwound, so one address can serve a function throughout.

// addressBytes is the size of a return address on the stack.
const addressBytes = 8

// largestFrame is far less than the lowest address of a stack, so a frame's base is never below zero.
const largestFrame = 64 << 10

var (
	stackPointer = instruction{opLocalGet, []byte{stackLocal}}
	setGlobal    = instruction{opGlobalSet, []byte{0}}
)

func i32(n int) instruction { return instruction{opI32Const, constant(n)[1:]} }

// isReload reports whether code starts by copying the global stack pointer to the local one.
func isReload(code []instruction) bool {
	return startsWith(code, opGlobalGet, opLocalSet) && code[0].number() == 0 && code[1].number() == stackLocal
}

const moveLength = 5

// moveOf returns what code starts by adding to the stack pointer, or 0.
func moveOf(code []instruction) int {
	if !startsWith(code, opLocalGet, opI32Const) || !startsWith(code[min(3, len(code)):], opLocalTee, opGlobalSet) ||
		code[0].number() != stackLocal || code[3].number() != stackLocal || code[1].number() < 0 {
		return 0
	}
	return map[byte]int{opI32Add: 1, opI32Sub: -1}[code[2].op] * code[1].number()
}

// isPush reports whether code starts by pushing a return address for a call.
func isPush(code []instruction) bool {
	if moveOf(code) != -addressBytes || !startsWith(code[moveLength:], opLocalGet, opI64Const, opI64Store) {
		return false
	}
	call := code[moveLength+3:]
	return startsWith(call, opI32Const, opCall) || startsWith(call, opCall) || startsWith(call, opI64Const, opI64ShrU)
}

// frameOf returns the size of a function's frame, and the position of the code that makes it, or -1.
func frameOf(code []instruction) (size, at int) {
	for i := range code {
		if move := moveOf(code[i:]); move < 0 && !isPush(code[i:]) {
			return -move, i
		}
	}
	return 0, -1
}

// pinFrame has the stack local hold the frame's base: the place of the return address that a call
// pushes. It leaves alone a function that moves the stack pointer in any other way, as some assembly does.
func pinFrame(code []instruction) (_ []instruction, pinned bool) {
	frame, prologue := frameOf(code)
	if !isReload(code) || frame > largestFrame {
		return code, false
	}
	// height is that of Go's stack pointer above the base, and resting what it must be wherever paths part or meet.
	resting := frame + addressBytes
	height, pushed, resumes := resting, false, false
	out := []instruction{code[0], i32(resting), {op: opI32Sub}, code[1]}
	for i := 2; i < len(code); i++ {
		in := code[i]
		switch move := moveOf(code[i:]); {
		case move != 0:
			if height, pushed = height+move, isPush(code[i:]); height < 0 {
				return code, false
			}
			if i == prologue {
				resting = height
			}
			if i += moveLength - 1; moveOf(code[i+1:]) == 0 {
				out = append(append(out, slot(height)...), instruction{op: opWrap}, setGlobal)
			}
		case isReload(code[i:]):
			if i++; pushed {
				height, pushed = height+addressBytes, false
			}
		case in.is(opLocalGet, stackLocal):
			switch rest := code[i+1:]; {
			case startsWith(rest, opExtend, opI64Const, opI64Add) && rest[1].number() >= 0:
				out, i = append(out, slot(height+rest[1].number())...), i+3
			default:
				out = append(append(out, slot(height)...), instruction{op: opWrap})
			}
		case in.is(opLocalSet, stackLocal), in.is(opLocalTee, stackLocal),
			in.op >= opBlock && in.op <= opBrTable && height != resting:
			return code, false
		default:
			if out = append(out, in); in.op == opReturn || in.op == opUnreachable {
				height = resting
			}
			// A function that is resumed has its frame already.
			if in.is(opLocalGet, resumeLocal) && i < prologue && !resumes {
				resumes = true
				out = slices.Replace(out, 1, 2, i32(addressBytes),
					i32(frame+addressBytes), resumePoint, instruction{op: opSelect})
			}
		}
	}
	return out, true
}

// slot is the address at an offset from the base, in the form that foldOffsets knows.
func slot(offset int) []instruction {
	return []instruction{stackPointer, {op: opExtend}, {opI64Const, constant(offset)[1:]}, {op: opI64Add}}
}
