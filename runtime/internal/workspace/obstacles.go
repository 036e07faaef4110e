package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/policy"
)

const (
	hgIgnore        = ".hgignore"
	hgIgnoreHeading = "# Written by runner. Hatch reads this file, but not the .gitignore files in runner's folders.\n"
)

// MakeRoom comes before a command's first write, so that what it writes is in no other tool's way.
func (w *Workspace) MakeRoom(p *policy.Policy) error {
	files, err := store.View(w.FS)
	if err != nil {
		return err
	}
	if why := p.Records.Needs(policy.Refuse, files); why != "" {
		return errors.New(why)
	}
	if why := p.Records.Needs(policy.HgIgnore, files); why != "" {
		if err := w.writeHgIgnore(files); err != nil {
			return fmt.Errorf("%s: %w", why, err)
		}
	}
	const settings = store.Local + "/" + store.PrettierFile
	if old, err := files.Read(settings); old != nil || err != nil || p.Records.Needs(policy.SkipPrettier, files) == "" {
		return err
	}
	return store.WriteLocal(w.FS, settings, []byte(store.PrettierSettings))
}

func (w *Workspace) writeHgIgnore(files *store.Overlay) error {
	old, err := files.Read(hgIgnore)
	switch {
	case err != nil || strings.Contains(text.Decode(old), ".runner"):
		return err
	case old != nil:
		return fmt.Errorf(`add .runner, .claude and aidlc to %s, under "syntax: glob"`, hgIgnore)
	}
	if excludes := w.Excludes(); excludes != nil {
		if err := excludes.Add("runner's rules for Hatch", []string{hgIgnore}); err != nil {
			return err
		}
	}
	ours := slices.Concat(store.OwnPatterns, policy.ViewPatterns())
	return store.Replace(w.FS, hgIgnore, []byte(hgIgnoreHeading+"syntax: glob\n"+strings.Join(ours, "\n")+"\n"))
}

// BeginWriting is [Workspace.LockForWriting] for a command that may be the first to write here.
func (w *Workspace) BeginWriting(ctx context.Context, p *policy.Policy, disk afero.Fs) (files *store.Overlay, release func(), err error) {
	if err := w.MakeRoom(p); err != nil {
		return nil, nil, err
	}
	return w.LockForWriting(ctx, disk)
}
