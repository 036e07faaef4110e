// Pack rewrites the built module in place, so that it is smaller, loads sooner and runs faster.
// It knows the habits of the pinned Go toolchain, and leaves alone the code that does not follow them.
// It refuses an opcode that it does not know, and a module that was linked without the flags that it needs.
// The file then stays as it was.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: pack MODULE")
	}
	if err := packFile(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func packFile(name string) error {
	module, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	packed, err := pack(module)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return os.WriteFile(name, packed, 0o666)
}

// pack takes what Go's linker writes: it imports only functions, and has no start section.
func pack(module []byte) ([]byte, error) {
	const header = 8
	var order []byte
	sections := map[byte][]byte{}
	var custom [][]byte
	for rest := reader(module[header:]); len(rest) > 0; {
		id := rest.take(1)[0]
		if content := rest.take(rest.unsigned()); id == customSection {
			custom = append(custom, content) // these only name the toolchain and the functions, and are left out
		} else {
			order, sections[id] = append(order, id), content
		}
	}
	count := func(id byte) int { r := reader(sections[id]); return r.unsigned() }
	// add appends an entry to a section, and returns its number there.
	add := func(id byte, entry []byte) int {
		r := reader(sections[id])
		before := r.unsigned()
		sections[id] = slices.Concat(unsigned(before+1), r, entry)
		return before
	}
	names := make([]string, count(importSection)+count(codeSection))
	for _, section := range custom {
		functionNames(section, names)
	}
	deferReturn := slices.Index(names, "runtime.deferreturn")
	functions, err := tighten(sections[codeSection], deferReturn)
	if err != nil {
		return nil, err
	}
	if deferReturn < 0 {
		return nil, errors.New("it names no runtime.deferreturn; link it without -s, and pack it only once")
	}
	if !neverShrinksStacks(readSegments(sections[dataSection])) {
		return nil, errors.New("its stacks may shrink, which would corrupt packed code; " +
			"link it with -X runtime.godebugDefault=gcshrinkstackoff=1")
	}
	stubs := shareCalls(functions, names)
	var code []byte
	for _, f := range functions {
		code = append(code, sized(f.body())...)
	}
	define := func(kind int, body []byte) int {
		code = append(code, sized(body)...)
		return count(importSection) + add(functionSection, unsigned(kind))
	}
	stubKind := add(typeSection, stubType)
	for _, stub := range stubs {
		define(stubKind, stub)
	}
	var start []byte
	sections[dataSection], start = foldRuns(sections[dataSection],
		define(add(typeSection, []byte{0x60, 3, 0x7f, 0x7f, 0x7f, 0}), repeat))
	sections[startSection] = unsigned(define(add(typeSection, []byte{0x60, 0, 0}), start))
	sections[codeSection] = append(unsigned(count(functionSection)), code...)

	packed := slices.Clone(module[:header])
	for _, id := range slices.Insert(order, slices.Index(order, elementSection), startSection) {
		packed = append(append(packed, id), sized(sections[id])...)
	}
	return packed, nil
}
