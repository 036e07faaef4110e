package main

import (
	"bytes"
	"regexp"
	"slices"
)

// Before each call, a function spends 9 bytes on pushing the return address. Where speed does not matter, the
// call goes through a stub instead, which does that once for all the callers of a function.

// fewestCallers is how many it takes for a stub to save more than it costs.
const fewestCallers = 4

var (
	// hotCaller matches the functions in which the time goes, as the linker spells them.
	hotCaller = regexp.MustCompile(`^(runtime|internal_|strings|bytes|unicode|encoding_json|reflect|sort|example.com_runner_wasm_internal_(lex|outline|lang|probe|source|walk|glob|locate))`)
	// rareCallee matches those that even a hot function seldom calls.
	rareCallee = regexp.MustCompile(`^runtime\.(sigpanic|morestack|goPanic|gopanic|panic|throw|fatal|print|growslice)`)
)

// stubType is that of func(stack i32, returnAddress i64) i32.
var stubType = []byte{0x60, 2, 0x7f, 0x7e, 1, 0x7f}

// push sets Go's stack pointer from the local of that number, and leaves that on top.
func push(local byte) []byte { return []byte{opLocalGet, local, opGlobalSet, 0, opLocalGet, local} }

var storeAddress = []byte{opI64Store, 3, 0, opI32Const, 0, opCall}

// The instructions of a call from a pinned frame, counted from its start.
const addressAt, calleeAt = 3, 6

// calleeOf returns the function that code starts by calling, or -1.
func calleeOf(code []instruction) int {
	if len(code) <= calleeAt || code[calleeAt].op != opCall || code[addressAt].op != opI64Const {
		return -1
	}
	if !bytes.Equal(encode(code[:calleeAt+1]...),
		slices.Concat(push(stackLocal), encode(code[addressAt]), storeAddress, code[calleeAt].operands)) {
		return -1
	}
	return code[calleeAt].number()
}

// shareCalls rewrites the functions, and returns the bodies of the stubs that must follow them.
// names has the imported functions first.
func shareCalls(functions []function, names []string) (stubs [][]byte) {
	imported := len(names) - len(functions)
	rare := make([]bool, len(names))
	for i, name := range names {
		rare[i] = rareCallee.MatchString(name)
	}
	callers, stubOf := map[int]int{}, map[int]int{}
	for _, rewrite := range []bool{false, true} {
		for f := range functions {
			hot, code := hotCaller.MatchString(names[imported+f]), functions[f].code
			var out []instruction
			for i := 0; i < len(code); i++ {
				out = append(out, code[i])
				switch callee := calleeOf(code[i:]); {
				case callee < 0 || hot && !rare[callee]:
				case !rewrite:
					callers[callee]++
				case callers[callee] >= fewestCallers:
					if stubOf[callee] == 0 {
						stubOf[callee] = len(names) + len(stubs)
						stubs = append(stubs,
							slices.Concat([]byte{0}, push(0), []byte{opLocalGet, 1},
								storeAddress, unsigned(callee), []byte{opEnd}))
					}
					out = append(out, code[i+addressAt], instruction{opCall, unsigned(stubOf[callee])})
					i += calleeAt
				}
			}
			functions[f].code = out
		}
	}
	return stubs
}

// functionNames reads a custom section, if it is the one of names. A function without one gets "".
func functionNames(section reader, names []string) {
	const functionsSubsection = 1
	if string(section.take(section.unsigned())) != "name" {
		return
	}
	for len(section) > 0 {
		id := section.take(1)[0]
		if content := reader(section.take(section.unsigned())); id == functionsSubsection {
			for range content.unsigned() {
				index := content.unsigned()
				names[index] = string(content.take(content.unsigned()))
			}
		}
	}
}
