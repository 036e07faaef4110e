package replay_test

import (
	"testing"

	"example.com/runner/runtime/internal/files/git"
)

func TestPathDependenciesOutsideTheCheckout(t *testing.T) {
	p := newProject(t, `put Cargo.toml 'units = { path = "../my units" }'
		put '../my units/Cargo.toml' 'scale = { path = "../scale" }'; put ../scale/name scale
		put api/go.mod 'replace money => ../../money // ours'; put ../money/name money
		put package.json '{"dependencies": {"ui": "file:../ui/button", "all": "file:../"}}'; put ../ui/button/name button
		put ../old/name old; put ../unrelated/name unrelated`)
	c := p.copy()
	c.prints(`cat ../scale/name ../money/name ../ui/button/name; ls ..`, "scale money button money my units project scale ui")
	c.set(map[string]*git.File{"Cargo.toml": {Data: []byte(`old = { path = "../old" }`)}})
	c.prints(`cat ../old/name`, "old")
}

func TestGoReplacementTwoLevelsUp(t *testing.T) {
	p := newProject(t, `put ../money/go.mod 'module money'; put ../money/a.go 'package money'
		mkdir ../team; mv .git ../team/; cd ..; mv team project/shop; cd project/shop
		put go.mod "$(printf 'module shop\nrequire money v0.0.0\nreplace money => ../../money')"
		put a.go 'package shop; import _ "money"'`, "go")
	p.root += "/shop"
	p.copy().prints(`go list -deps .`, "money shop")
}
