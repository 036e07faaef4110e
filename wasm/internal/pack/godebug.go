package main

import (
	"encoding/binary"
	"iter"
	"regexp"
)

// shrinkSetting matches a whole GODEBUG list, and captures the last value of gcshrinkstackoff, which is the one that counts.
var shrinkSetting = regexp.MustCompile(`^(?:\w+=\w*,)*gcshrinkstackoff=(\w*)(?:,\w+=\w*)*$`)

// neverShrinksStacks reports whether the module was linked with the GODEBUG setting that pinFrame relies on.
// A module does not name its variables, so the setting is looked for in all of them. A search of the bytes would
// also find it in the build information, which quotes flags that had no effect.
func neverShrinksStacks(segments []segment) bool {
	for text := range stringVariables(initialMemory(segments)) {
		if match := shrinkSetting.FindSubmatch(text); match != nil {
			return string(match[1]) == "1"
		}
	}
	return false
}

func initialMemory(segments []segment) []byte {
	size := 0
	for _, s := range segments {
		size = max(size, s.address+len(s.content))
	}
	// The linker leaves out trailing zeros, such as the high bytes of a length.
	memory := make([]byte, size+addressBytes)
	for _, s := range segments {
		copy(memory[s.address:], s.content)
	}
	return memory
}

// stringVariables yields the text of each pair of words that can be a Go string: an address and a length.
func stringVariables(memory []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		size := uint64(len(memory))
		for rest := memory; len(rest) >= 2*addressBytes; rest = rest[addressBytes:] {
			address := binary.LittleEndian.Uint64(rest)
			length := binary.LittleEndian.Uint64(rest[addressBytes:])
			if address < size && length <= size-address && !yield(memory[address:][:length]) {
				return
			}
		}
	}
}
