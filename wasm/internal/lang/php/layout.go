package php

import (
	"strings"

	"example.com/runner/wasm/internal/layout"
)

var layoutRules = layout.Rules{
	Pragmas:  []string{"@test", "@dataProvider", "@depends", "@before", "@after", "@requires", "@group", "@runIn", "?>"},
	Classify: classify,
}

// classify makes code of a doc block with an annotation that names a class, such as @Route or @ORM\Column.
func classify(f *layout.File) {
	for i := range f.Tokens {
		if !strings.HasPrefix(f.At(i), "/**") {
			continue
		}
		for _, name := range strings.Split(f.At(i), "@")[1:] {
			if name != "" && name[0] >= 'A' && name[0] <= 'Z' {
				f.Roles[i] = layout.Code
			}
		}
	}
}
