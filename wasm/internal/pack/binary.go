package main

import (
	"encoding/binary"
	"fmt"
)

// Section ids and opcodes of the WebAssembly binary format.
const (
	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	startSection    = 8
	elementSection  = 9
	codeSection     = 10
	dataSection     = 11

	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opI32Load8     = 0x2d
	opFirstStore   = 0x36
	opI64Store     = 0x37
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32Eq        = 0x46
	opI64Eqz       = 0x50
	opI32Add       = 0x6a
	opI32Sub       = 0x6b
	opI64Add       = 0x7c
	opI64ShrU      = 0x88
	opWrap         = 0xa7
	opExtend       = 0xad
	opLastNumeric  = 0xc4
	opPrefix       = 0xfc
)

type reader []byte

func (r *reader) take(n int) []byte {
	taken := (*r)[:n:n]
	*r = (*r)[n:]
	return taken
}

// unsigned reads a LEB128 number. It serves for signed ones that are not negative.
func (r *reader) unsigned() int {
	value, size := binary.Uvarint(*r)
	r.take(size)
	return int(value)
}

func unsigned(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }

func sized(content []byte) []byte { return append(unsigned(len(content)), content...) }

// constant encodes i32.const of a number that is not negative.
func constant(n int) []byte {
	const more, sign = 0x80, 0x40
	encoded := append([]byte{opI32Const}, unsigned(n)...)
	if last := &encoded[len(encoded)-1]; *last&sign != 0 {
		*last |= more
		encoded = append(encoded, 0)
	}
	return encoded
}

// instruction is one of a function's, with its operands still encoded.
type instruction struct {
	op       byte
	operands []byte
}

func (in instruction) is(op byte, number int) bool { return in.op == op && in.number() == number }

// opens reports whether it starts a block, a loop or an if.
func (in instruction) opens() bool { return in.op >= opBlock && in.op <= opIf }

// leaves reports whether the next instruction is never reached from it.
func (in instruction) leaves() bool {
	return in.op == opBr || in.op == opReturn || in.op == opUnreachable
}

func encode(code ...instruction) (encoded []byte) {
	for _, in := range code {
		encoded = append(append(encoded, in.op), in.operands...)
	}
	return encoded
}

// number returns the first operand, or -1 if it is a constant that is negative or does not fit 31 bits.
func (in instruction) number() int {
	value, size := binary.Uvarint(in.operands)
	if size <= 0 || value >= 1<<31 || (in.op == opI32Const || in.op == opI64Const) && in.operands[size-1]&0x40 != 0 {
		return -1
	}
	return int(value)
}

// instruction reads one. It refuses an opcode that it does not know, since a wrong guess at its
// operands would have the rest of the function misread. The known ones are those of WebAssembly 1.0,
// with sign extension, saturating truncation, memory.copy and memory.fill.
func (r *reader) instruction() (instruction, error) {
	op, start := r.take(1)[0], *r
	numbers := 0
	switch {
	case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect, op >= opI32Eqz &&
		op <= opLastNumeric:
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet,
		op == opMemorySize, op == opMemoryGrow, op == opI32Const, op == opI64Const:
		numbers = 1
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		numbers = 2
	case op == opBrTable:
		numbers = r.unsigned() + 1
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opPrefix:
		const lastTruncation, memoryCopy, memoryFill = 7, 10, 11
		switch second := r.unsigned(); {
		case second == memoryCopy:
			numbers = 2
		case second == memoryFill:
			numbers = 1
		case second > lastTruncation:
			return instruction{}, fmt.Errorf("unknown opcode 0x%02x %d", op, second)
		}
	default:
		return instruction{}, fmt.Errorf("unknown opcode 0x%02x", op)
	}
	for numbers > 0 {
		if r.take(1)[0] < 0x80 {
			numbers--
		}
	}
	return instruction{op, start[:len(start)-len(*r)]}, nil
}

// operandCount is how many values an instruction takes from the stack to make one, or 0 if it does something else.
func operandCount(op byte) int {
	within := func(first, last byte) bool { return op >= first && op <= last }
	switch {
	case op == opSelect:
		return 3
	// Loads, tests for zero, counts of bits, the one-operand arithmetic of floats, and conversions.
	case within(opFirstLoad, opFirstStore-1), op == opI32Eqz, op == opI64Eqz, within(0x67, 0x69), within(0x79, 0x7b),
		within(0x8b, 0x91), within(0x99, 0x9f), within(opWrap, opLastNumeric):
		return 1
	case within(opI32Eqz, opLastNumeric):
		return 2
	}
	return 0
}
