package inspect

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/outputs"
	"example.com/runner/runtime/internal/workspace"
)

// Page reads a page of the map in .runner/memory, as Markdown. The name is map, conventions or
// landmines; a module's name; or a path of the workspace, which gives the nearest module around it
// that has a page. With no name, it is map.
func Page(w *workspace.Workspace, name string) (string, error) {
	pages, err := mapPages(w)
	if err != nil {
		return "", err
	}
	if len(pages) == 0 {
		return "", errors.New("there is no map in " + store.Memory + " yet; `runner apply` or `runner map` writes it")
	}
	wanted := path.Clean(filepath.ToSlash(cmp.Or(strings.TrimSpace(name), "map")))
	if i := slices.IndexFunc(pages, func(p mapPage) bool { return p.isCalled(wanted) }); i >= 0 {
		return pages[i].markdown, nil
	}
	if _, err := w.FS.Stat(wanted); err == nil && fs.ValidPath(wanted) {
		for folder := wanted; ; folder = path.Dir(folder) {
			if i := slices.IndexFunc(pages, func(p mapPage) bool { return p.folder == folder }); i >= 0 {
				return pages[i].markdown, nil
			}
			if folder == "." {
				break
			}
		}
	}
	var names []string
	for _, page := range pages {
		names = append(names, page.name)
	}
	return "", fault.Usage("the map has no page for %q; choose from %s", name, text.OneLine(strings.Join(names, ", ")))
}

type mapPage struct {
	// name is such as "map" or "modules/cart". Only a module's page has a title and a folder.
	name, title, folder string
	markdown            string
}

func (p mapPage) isCalled(name string) bool {
	same := func(known string) bool { return strings.EqualFold(known, strings.TrimSuffix(name, ".md")) }
	return slices.ContainsFunc([]string{p.name, path.Base(p.name), p.title, p.folder}, same)
}

var (
	pageTitle  = regexp.MustCompile(`(?m)^# (.+)$`)
	pageFolder = regexp.MustCompile("(?m)^\\*\\*Path:\\*\\* `+ ?(.+?) ?`+(?: |$)")
)

func mapPages(w *workspace.Workspace) ([]mapPage, error) {
	files, err := w.View(w.FS)
	if err != nil {
		return nil, err
	}
	known := w.PathFacts(w.PolicyForPaths())
	project, modules, err := outputs.MapPages(files, known)
	if err != nil {
		return nil, err
	}
	data := known.Data()
	// These keep their names wherever the policy puts them.
	called := map[string]string{
		data.Output(outputs.MapPage):         "map",
		data.Output(outputs.ConventionsPage): "conventions",
		data.Output(outputs.LandminesPage):   "landmines",
	}
	pattern := data.OutputPattern(outputs.ModulePages)
	var pages []mapPage
	for i, name := range slices.Concat(project, modules) {
		content, err := files.Read(name)
		if err != nil {
			return nil, err
		}
		page := mapPage{
			name:     cmp.Or(called[name], strings.TrimSuffix(path.Base(name), ".md")),
			markdown: text.LF(text.Decode(content)),
		}
		if i >= len(project) {
			page.name = "modules/" + outputs.PageName(pattern, name)
			if found := pageTitle.FindStringSubmatch(page.markdown); found != nil {
				page.title = strings.ReplaceAll(found[1], `\`, "")
			}
			if found := pageFolder.FindStringSubmatch(page.markdown); found != nil {
				page.folder = path.Clean(found[1])
			}
		}
		pages = append(pages, page)
	}
	return pages, nil
}
