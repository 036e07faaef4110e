package rust

import (
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/layout"
)

func embeds(f *layout.File) (found []language.Embed) {
	for i := range f.Tokens {
		if name := f.At(i); name != "include_str" && name != "include_bytes" || f.At(i+1) != "!" {
			continue
		}
		embed := language.Embed{AsDocs: f.At(i-2) == "doc" && f.At(i-1) == "="}
		// The strings may be the parts of concat!(env!("CARGO_MANIFEST_DIR"), "/a.md").
		for at := i + 3; at < len(f.Tokens) && (f.At(at) != ")" || f.At(at-3) == "!" && f.At(at-4) == "env"); at++ {
			if f.At(at-3) != "env" {
				embed.Pattern += f.Unquoted(at)
			}
		}
		found = append(found, embed)
	}
	return found
}
