package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

func TestRunsBecomeCallsAndOtherSegmentsStay(t *testing.T) {
	encode := func(address int, content ...byte) []byte {
		return slices.Concat([]byte{0}, constant(address), []byte{opEnd}, sized(content))
	}
	// The fourth of the run is followed too closely by other data to be stored four bytes wide.
	stays := slices.Concat(encode(160, 1, 2), encode(163, 9))
	data, start := foldRuns(slices.Concat(unsigned(5), encode(100, 1, 2), encode(120, 1, 2), encode(140, 1, 2), stays), 7)
	if want := append(unsigned(2), stays...); !bytes.Equal(data, want) {
		t.Errorf("data % x, want % x", data, want)
	}
	if want := []byte{0, opI32Const, 0xe4, 0, opI32Const, 0x81, 4, opI32Const, 3, opCall, 7, opEnd}; !bytes.Equal(start, want) {
		t.Errorf("start % x, want % x", start, want)
	}
}

func buildExercise(t *testing.T, ldflags string) (name string) {
	t.Helper()
	name = filepath.Join(t.TempDir(), "exercise.wasm")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags="+ldflags, "-o", name, "./testdata/exercise")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return name
}

func TestAModuleLinkedWithoutItsFlagsIsRefused(t *testing.T) {
	const godebug, shrinks = "-X runtime.godebugDefault=", "its stacks may shrink"
	for _, test := range []struct{ name, ldflags, want string }{
		{"no setting", "-w", shrinks},
		{"a later setting undoes it", godebug + "gcshrinkstackoff=1,gcshrinkstackoff=0", shrinks},
		// The linker ignores it, and the build information still quotes it.
		{"a misspelt variable", "-X runtime.godebug=gcshrinkstackoff=1", shrinks},
		{"no names", "-s " + godebug + "gcshrinkstackoff=1", "link it without -s"},
	} {
		t.Run(test.name, func(t *testing.T) {
			name := buildExercise(t, test.ldflags)
			before, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			if err := packFile(name); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
			if after, err := os.ReadFile(name); err != nil || !bytes.Equal(after, before) {
				t.Errorf("the file changed: %v", err)
			}
		})
	}
}

func TestAPackedProgramSurvivesGrowthCollectionPanicsAndSwitches(t *testing.T) {
	want, err := exec.Command("go", "run", "./testdata/exercise").Output()
	if err != nil {
		t.Fatal(err)
	}
	name := buildExercise(t, "-w -X runtime.godebugDefault=gcshrinkstackoff=1")
	if err := packFile(name); err != nil {
		t.Fatal(err)
	}
	module, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	host := wazero.NewRuntime(t.Context())
	defer host.Close(t.Context())
	wasi_snapshot_preview1.MustInstantiate(t.Context(), host)
	var got bytes.Buffer
	if _, err := host.InstantiateWithConfig(t.Context(), module, wazero.NewModuleConfig().WithStdout(&got).WithStderr(&got)); err != nil || got.String() != string(want) {
		t.Errorf("%v\n got %s\nwant %s", err, &got, want)
	}
}

const void, load = 0x40, 0x29

var reload = []byte{opGlobalGet, 0, opLocalSet, 1}

func move(op, size byte) []byte {
	return []byte{opLocalGet, 1, opI32Const, size, op, opLocalTee, 1, opGlobalSet, 0}
}

// call is Go's code for a call that returns to a label.
func call(callee, label byte) []byte {
	return slices.Concat(move(opI32Sub, 8), []byte{opLocalGet, 1, opI64Const, label}, storeAddress, []byte{callee}, reload)
}

func tightened(t *testing.T, deferReturn int, bodies ...[]byte) []function {
	section := unsigned(len(bodies))
	for _, body := range bodies {
		section = append(section, sized(append([]byte{0}, body...))...)
	}
	functions, err := tighten(section, deferReturn)
	if err != nil {
		t.Fatal(err)
	}
	return functions
}

func TestOnlyLoopsAndReturnsAreDispatchedUnlessAFunctionDefers(t *testing.T) {
	const callee = 7
	jump := func(label, depth byte) []byte { return []byte{opI32Const, label, opLocalSet, 0, opBr, depth} }
	test := func(label, depth byte) []byte {
		return []byte{opLocalGet, 0, opI32Const, label, opI32Eq, opBrIf, depth}
	}
	block := []byte{opBlock, void}
	table := []byte{opLocalGet, 0, opBrTable, 3, 0, 1, 2, 3}
	body := slices.Concat(reload, block, []byte{opLoop, void}, bytes.Repeat(block, 4), table, []byte{opEnd},
		jump(2, 3), []byte{opEnd},
		[]byte{opNop, opEnd},
		call(callee, 3), []byte{opBrIf, 2, opEnd},
		jump(1, 0), []byte{opEnd, opUnreachable, opEnd, opI32Const, 1, opEnd})

	want := slices.Concat([]byte{opLoop, void}, bytes.Repeat(block, 3), test(1, 0), test(3, 2), []byte{opBr, 1, opEnd})
	if got := encode(tightened(t, 0, body)[0].code...); !bytes.Contains(got, want) {
		t.Errorf("\n got % x\nwant % x in it", got, want)
	}
	if got := encode(tightened(t, callee, body)[0].code...); !bytes.Contains(got, table) {
		t.Errorf("no table in % x", got)
	}
}

func TestAFrameHasOneBaseAndOneCheck(t *testing.T) {
	slot := []byte{opLocalGet, 1, opExtend, opI64Const, 16, opI64Add, opWrap, load, 3, 0}
	leave := []byte{opI32Const, 0, opReturn, opEnd}
	body := slices.Concat(reload, move(opI32Sub, 24), slot, []byte{opDrop}, move(opI32Add, 24), move(opI32Add, 8), leave)
	above := func(height byte) []byte { return []byte{opLocalGet, 1, opI32Const, height, opI32Add, opGlobalSet, 0} }
	want := slices.Concat([]byte{0, opGlobalGet, 0, opI32Const, 32, opI32Sub, opLocalSet, 1},
		[]byte{opLocalGet, 1, opI32Load8, 0, 31, opDrop},
		above(8), []byte{opLocalGet, 1, load, 3, 24, opDrop}, above(40), leave)
	if got := tightened(t, 0, body)[0].body(); !bytes.Equal(got, want) {
		t.Errorf("\n got % x\nwant % x", got, want)
	}
}

func TestAFunctionThatSetsTheStackPointerIsLeftAlone(t *testing.T) {
	body := slices.Concat(reload, []byte{opGlobalGet, 1, opWrap, opLocalTee, 1, opGlobalSet, 0, opI32Const, 1, opEnd})
	if got := tightened(t, 0, body)[0].body(); !bytes.Equal(got[1:], body) {
		t.Errorf("\n got % x\nwant % x", got[1:], body)
	}
}

func TestOnlyCallsThatAreNotHotShareAStub(t *testing.T) {
	const stub = 3
	body := slices.Concat(reload, bytes.Repeat(call(0, 9), fewestCallers))
	functions := tightened(t, -1, body, body)
	stubs := shareCalls(functions, []string{"fmt.Sprint", "strings.Index", "time.Parse"})
	shared := []byte{opLocalGet, 1, opI64Const, 9, opCall, stub}
	if hot, cold := functions[0].body(), functions[1].body(); len(stubs) != 1 || bytes.Contains(hot, shared) || bytes.Count(cold, shared) != fewestCallers {
		t.Errorf("%d stubs; hot % x; cold % x", len(stubs), hot, cold)
	}
}

// The ranges follow "Binary Format: Instructions" in the WebAssembly specification.
func TestEachOpcodeIsReadWholeOrRefused(t *testing.T) {
	// Every number in the input is the one byte 1, so br_table has a count, a label and a default.
	operandBytes := map[string]int{"\xfc\x0a": 3, "\xfc\x0b": 2}
	for _, known := range []struct{ first, last, size byte }{
		{0x00, 0x01, 0}, {0x02, 0x04, 1}, {0x05, 0x05, 0}, {0x0b, 0x0b, 0}, {0x0c, 0x0d, 1}, {0x0e, 0x0e, 3},
		{0x0f, 0x0f, 0}, {0x10, 0x10, 1}, {0x11, 0x11, 2}, {0x1a, 0x1b, 0}, {0x20, 0x24, 1}, {0x28, 0x3e, 2},
		{0x3f, 0x42, 1}, {0x43, 0x43, 4}, {0x44, 0x44, 8}, {0x45, 0xc4, 0},
	} {
		for op := known.first; op <= known.last; op++ {
			operandBytes[string([]byte{op})] = int(known.size)
		}
	}
	var opcodes [][]byte
	for n := range 256 {
		if n != opPrefix {
			opcodes = append(opcodes, []byte{byte(n)})
		}
		opcodes = append(opcodes, append([]byte{opPrefix}, unsigned(n)...))
		if n < 8 {
			operandBytes[string([]byte{opPrefix, byte(n)})] = 1
		}
	}
	for _, opcode := range opcodes {
		code := reader(slices.Concat(opcode, bytes.Repeat([]byte{1}, 9)))
		in, err := code.instruction()
		if want, known := operandBytes[string(opcode)]; known != (err == nil) || len(in.operands) != want {
			t.Errorf("% x: read %d bytes of operands, want %d; known: %t, error: %v", opcode, len(in.operands), want, known, err)
		}
	}
}

func TestAnUnknownOpcodeLeavesTheFileAlone(t *testing.T) {
	const returnCall = 0x12
	module := slices.Concat([]byte("\x00asm\x01\x00\x00\x00"), []byte{codeSection}, sized(append(unsigned(1), sized([]byte{0, returnCall, 0, opEnd})...)))
	name := filepath.Join(t.TempDir(), "module.wasm")
	if err := os.WriteFile(name, module, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := packFile(name); err == nil || !strings.Contains(err.Error(), "function body 0: unknown opcode 0x12") {
		t.Errorf("got %v", err)
	}
	if after, err := os.ReadFile(name); err != nil || !bytes.Equal(after, module) {
		t.Errorf("the file is now % x, %v", after, err)
	}
}
