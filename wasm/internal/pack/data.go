package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Go's table for finding a function by its address repeats one number sixteen times for each
// function, with zeros between, and the linker makes a data segment of each. Those runs become
// calls in a start function, which leaves the same bytes in memory.

// stride is the size of an entry of the table.
const stride = 20

// repeat is the body of func(address, value, count i32).
var repeat = []byte{
	0x00,       // no locals
	0x03, 0x40, // loop
	0x20, 0, 0x20, 1, 0x36, 2, 0, // i32.store(address, value)
	0x20, 0, opI32Const, stride, 0x6a, 0x21, 0, // address += stride
	0x20, 2, opI32Const, 1, 0x6b, 0x22, 2, 0x0d, 0, // again while --count
	opEnd, opEnd,
}

type segment struct {
	address int
	content []byte
}

func readSegments(section reader) []segment {
	segments := make([]segment, section.unsigned())
	for i := range segments {
		section.take(2) // memory 0, i32.const
		segments[i].address = section.unsigned()
		section.take(1) // end
		segments[i].content = section.take(section.unsigned())
	}
	return segments
}

// foldRuns returns the data section without its runs, and the function that stores them.
func foldRuns(section reader, repeatIndex int) (data, start []byte) {
	segments := readSegments(section)
	start, kept := []byte{0}, 0
	for len(segments) > 0 {
		first, run := segments[0], 1
		for run < len(segments) && segments[run].address == first.address+run*stride &&
			bytes.Equal(segments[run].content, first.content) {
			run++
		}

		if run > 2 && len(first.content) < 4 {
			value := binary.LittleEndian.Uint32(append(slices.Clone(first.content), 0, 0, 0, 0))
			// A store is four bytes wide, and must not reach the data that follows.
			if next := segments[run-1].address + 4; run < len(segments) && segments[run].address < next {
				run--
			}
			start = append(start, slices.Concat(constant(first.address), constant(int(value)), constant(run), []byte{opCall}, unsigned(repeatIndex))...)
		} else {
			run, kept = 1, kept+1
			data = append(data, slices.Concat([]byte{0}, constant(first.address), []byte{opEnd}, sized(first.content))...)
		}
		segments = segments[run:]
	}
	return append(unsigned(kept), data...), append(start, opEnd)
}
