package proof

import (
	"context"
	"errors"
	"slices"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/proof/backup"
	"example.com/runner/runtime/internal/proof/verdict"
)

// guardGate saves what git could not give back, and calls run. It then puts back private settings,
// databases and lock files. A changed source stays, since a person may have made the edit, and gives a Rewrite.
func (s *Session) guardGate(ctx context.Context, run func()) (*verdict.Rewrite, error) {
	rules := &s.Filter.Rules.Files
	var files []backup.File
	for _, name := range s.scan.Files {
		isSource := s.Filter.IsSource(name)
		switch {
		case rules.protects(name) && !isOurs(name):
			// A database or a setting that git sees may be part of the work.
			files = append(files, backup.File{Name: name, Follow: true, Leave: isSource && !rules.Locks.Match(name)})
		case isSource && (s.Base == nil || s.change.File(name) != nil):
			files = append(files, backup.File{Name: name, Leave: true})
		}
	}
	saved, err := s.takeBackup(append(files, s.userFiles(s.scan.Files).ignored(true)...))
	if err != nil {
		return nil, err
	}
	defer saved.Close()
	stop := saved.Watch()
	run()
	stop()

	var result backup.Result
	err = saved.Restore(&result, nil)
	var rewrite *verdict.Rewrite
	if err == nil && ctx.Err() == nil {
		rewrite, err = s.noticeRewrite(ctx, saved, result.Kept)
	}
	if rewrite != nil {
		result.Kept = slices.DeleteFunc(result.Kept, func(name string) bool { return slices.Contains(rewrite.Changed, name) })
	}
	s.tell("after the command, runner ", result)
	return rewrite, err
}

func (s *Session) userFiles(sources []string) *userFiles {
	return newUserFiles(s.Root, s.Filter.Rules, s.Testing.IsCode, sources)
}

func (s *Session) takeBackup(files []backup.File) (*backup.Backup, error) {
	if err := store.Prepare(s.Disk); err != nil {
		return nil, err
	}
	return backup.Take(s.Root, files)
}

// recoverKilled puts back what the commands of killed runs changed.
func (c *Config) recoverKilled() error {
	results, err := backup.Recover(c.Root)
	for _, result := range results {
		c.tell("an earlier run was killed, and this one ", result)
	}
	return err
}

func (c *Config) tell(lead string, result backup.Result) {
	for _, line := range result.Notices() {
		c.Notice(lead + line)
	}
}

// compareSources returns the session's sources that have changed since, and the new files that count as
// sources. Other new files become by-products.
func (s *Session) compareSources(ctx context.Context) (changed, created []string, err error) {
	scan, err := s.Scan(ctx)
	if err != nil {
		return nil, nil, err
	}
	after := readSources(s.Disk, scan, s.Filter, 0)
	if after.digest == s.today.digest {
		return nil, nil, nil
	}
	changed = slices.DeleteFunc(slices.Clone(s.today.files), func(name string) bool { return after.hashes[name] == s.today.hashes[name] })
	added := slices.DeleteFunc(after.files, func(name string) bool { return s.today.hashes[name] != "" })
	created, byproducts := s.userFiles(s.today.files).sortNew(added)
	s.Filter.Byproducts = slices.Concat(s.Filter.Byproducts, byproducts)
	return changed, created, nil
}

// noticeRewrite returns nil if the sources are as they were. The backup has the old content of those in kept,
// and gets that of the other changed ones.
func (s *Session) noticeRewrite(ctx context.Context, saved *backup.Backup, kept []string) (*verdict.Rewrite, error) {
	changed, created, err := s.compareSources(ctx)
	if err != nil || len(changed)+len(created) == 0 {
		return nil, err
	}
	rewrite := &verdict.Rewrite{Changed: changed, Created: created}
	var restorable []string
	for _, name := range changed {
		if !slices.Contains(kept, name) {
			content, err := s.committed(ctx, name)
			if errors.Is(err, errNoContent) {
				rewrite.Lost = append(rewrite.Lost, name)
				continue
			} else if err != nil {
				return nil, err
			}
			if err := saved.Keep(name, content); err != nil {
				return nil, err
			}
		}
		restorable = append(restorable, name)
	}
	if len(restorable) > 0 {
		rewrite.Saved, err = saved.Archive(restorable)
	}
	return rewrite, err
}

var errNoContent = errors.New("the old content is not known")

// committed returns what a source held that did not differ from the base.
func (s *Session) committed(ctx context.Context, name string) ([]byte, error) {
	if content, held := s.today.held[name]; held {
		return content, nil
	}
	if s.Base == nil || s.change.File(name) != nil {
		return nil, errNoContent
	}
	files, err := s.Base.read(ctx, []string{name})
	if err == nil && len(files) == 0 {
		err = errNoContent
	}
	return files[name].Data, err
}
