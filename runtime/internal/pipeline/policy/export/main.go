// Export writes the built-in policy as JSON: whole and as a table of outputs for the host, and the
// scanner's part for the guest. Run it from the root of the repository, as `just wasm` does.
package main

import (
	"encoding/json"
	"log"
	"os"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/pipeline/policy"
)

func main() {
	log.SetFlags(0)
	whole, err := policy.Export()
	if err != nil {
		log.Fatal(err)
	}
	var sections map[string]json.RawMessage
	if err := json.Unmarshal(whole, &sections); err != nil {
		log.Fatal(err)
	}
	write("runtime/internal/pipeline/policy/builtin.json", json.RawMessage(whole))
	var builtin policy.Policy
	if err := json.Unmarshal(whole, &builtin); err != nil {
		log.Fatal(err)
	}
	write("runtime/internal/pipeline/policy/outputs.json", builtin.Outputs())
	hunks, err := json.Marshal(builtin.Strength.Hunks)
	if err != nil {
		log.Fatal(err)
	}
	save("wasm/internal/defaults/hunks.json", append(hunks, '\n'))
	for _, name := range guestSections {
		// Unindented, since the module's size counts.
		save("wasm/internal/defaults/"+name+".json", append(sections[name], '\n'))
	}
}

// guestSections serve the requests that bring no tables of their own.
var guestSections = []string{"affected", "conventions", "detect", "landmines", "limits", "locate", "map", "merge"}

func write(path string, value any) {
	data, err := text.JSON(value)
	if err != nil {
		log.Fatal(err)
	}
	save(path, data)
}

func save(path string, data []byte) {
	if err := os.WriteFile(path, data, 0o666); err != nil {
		log.Fatal(err)
	}
}
