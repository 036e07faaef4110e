package codemap

import (
	"slices"
	"strings"
	"testing"
)

func TestFoldersAreFoundInListsTablesAndTrees(t *testing.T) {
	const guide = `
- **api/**: serves the public routes
- docs/ is where we keep prose

| Folder | Purpose |
|---|---|
| ` + "`lib/tax`" + ` | Works out the tax | ours |

shop/
├── web/   # The pages that buyers see
│   └── cart/  # Adds up an order
└── db/ # Tables
`
	want := []folderEntry{{"api", "Serves the public routes"}, {"lib/tax", "Works out the tax"}, {"web", "The pages that buyers see"}, {"web/cart", "Adds up an order"}}
	for _, ending := range []string{"\n", "\r\n", " \n"} {
		if got := folderEntries(strings.ReplaceAll(guide, "\n", ending)); !slices.Equal(got, want) {
			t.Errorf("with %q: %q", ending, got)
		}
	}
}
