package change

// Side says from where a part of the tree is taken.
type Side bool

// The sides of a change.
const (
	After  Side = false
	Before Side = true
)

// Tree says from which side each part of a tree comes. The zero value is the working tree.
type Tree struct {
	// Code is the product's code, and Settings all other files that are not the tests'.
	Code, Tests, Settings Side
	// Setup, if it is Before, overrules them for the files that change how the tests run.
	Setup Side
}

// Edits returns what turns the working tree into a tree. A nil content removes its file.
func (c *Change) Edits(tree Tree) map[string]*Content {
	edits := map[string]*Content{}
	for _, f := range c.Files {
		side := f.side(tree)
		mixed := f.Old != nil && f.New != nil && f.HasInlineTests() && tree.Tests != side
		switch {
		case side == Before && tree.Tests == After && f.ChangesDoctest() && f.Split(f.Old).Tests == f.Split(f.New).Tests:
			edits[f.Path] = &Content{Data: f.oldWith(f.exampleHunks()), Mode: f.Old.Mode}
		case mixed:
			grafted := graft(f.version(side), f.version(tree.Tests))
			edits[f.Path] = &Content{Data: []byte(grafted), Mode: f.Old.Mode}
		case side == After:
		case f.Old == nil:
			edits[f.Path] = nil
		default:
			edits[f.Path] = &f.Old.Content
		}
	}
	return edits
}

func (f *File) side(tree Tree) Side {
	switch {
	case f.ChangesTestSetup && tree.Setup == Before:
		return Before
	case f.Role == RoleTest:
		return tree.Tests
	case f.IsCode || f.Role == RoleCode:
		return tree.Code
	}
	return tree.Settings
}

func (f *File) version(side Side) *Version {
	if side == Before {
		return f.Old
	}
	return f.New
}
