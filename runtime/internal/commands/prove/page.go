package prove

import (
	_ "embed"
	"html/template"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/verdict"
)

//go:embed page.html
var pageSource string

// The most that a page shows of one file, which keeps it quick to open.
const (
	mostRows    = 2000
	widestLine  = 500
	contextRows = 3
)

type page struct {
	facts.Summary
	Base string
	// Elsewhere are the review's entries that lie at no line of the diff.
	Elsewhere []verdict.Entry
	Files     []pageFile
}

type pageFile struct {
	Path string
	Role change.Role
	// Open says that it has code, or something for the reviewer.
	Open, Binary bool
	Rows         []pageRow
	LeftOut      int
}

// pageRow is a line of the diff, with what is said below it.
type pageRow struct {
	change.Row
	Status string
	Trials []verdict.TriedHunk
	Review []verdict.Entry
}

// Page shows the verdict and the diff as one HTML page that loads nothing.
func Page(proved *Proved) (string, error) {
	p := page{Summary: proved.summary, Base: proved.Proof.Base, Elsewhere: slices.Clone(proved.Review)}
	for _, f := range proved.change.Files {
		p.addFile(f)
	}
	slices.SortStableFunc(p.Files, func(a, b pageFile) int { return rank(a) - rank(b) })
	parsed, err := template.New("page").Funcs(template.FuncMap{"capital": text.Capital}).Parse(pageSource)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = parsed.Execute(&out, p)
	return out.String(), err
}

func rank(f pageFile) int {
	return slices.Index([]change.Role{change.RoleCode, change.RoleTest, change.RoleBuild, change.RoleCI, change.RoleDocument}, f.Role)
}

func (p *page) addFile(f *change.File) {
	file := pageFile{Path: f.Path, Role: f.Role, Binary: f.IsBinary(), Open: f.Role == change.RoleCode || f.Role == change.RoleTest}
	if file.Binary {
		p.Files = append(p.Files, file)
		return
	}
	hunks := slices.DeleteFunc(slices.Clone(p.Strength.Hunks), func(h verdict.TriedHunk) bool { return h.Path != f.Path })
	rows := f.Rows(contextRows)
	file.LeftOut = max(0, len(rows)-mostRows)
	for _, line := range rows[:len(rows)-file.LeftOut] {
		row := pageRow{Row: line}
		row.Text = text.Shorten(widestLine, row.Text)
		row.addTrials(hunks)
		p.Elsewhere = slices.DeleteFunc(p.Elsewhere, func(entry verdict.Entry) bool {
			here := entry.Path == f.Path && entry.Line == line.New && line.New > 0
			if here {
				row.Review, file.Open = append(row.Review, entry), true
			}
			return here
		})
		file.Rows = append(file.Rows, row)
	}
	p.Files = append(p.Files, file)
}

// addTrials colours a changed line by the innermost hunk around it, and puts each trial below its hunk.
func (r *pageRow) addTrials(hunks []verdict.TriedHunk) {
	for _, h := range hunks {
		if r.Sign != " " && h.Line <= r.At && r.At <= h.EndLine {
			r.Status = h.Status
		}
		if r.New == h.EndLine {
			r.Trials = append(r.Trials, h)
		}
	}
}
