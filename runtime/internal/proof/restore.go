package proof

import (
	"context"
	"slices"

	"example.com/runner/runtime/internal/proof/backup"
)

// Restored is what commands that may create files did to the workspace.
type Restored struct {
	backup.Result
	// Created are the new by-products and, with a last "/", their folders. NewSources are the other new files.
	Created, NewSources []string
}

// Guard undoes what set-up steps do to the user's files.
type Guard struct {
	session  *Session
	saved    *backup.Backup
	restored Restored
}

// Guard saves the sources, and the ignored files that are no installs, build output or caches.
// tracked are git's files, of which a scan leaves some out. The caller must call [Guard.Finish].
func (s *Session) Guard(tracked []string) (*Guard, error) {
	sources := slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.scan.Files, tracked))))
	user := s.userFiles(sources)
	var files []backup.File
	for _, name := range sources {
		protected := s.Filter.Rules.Files.protects(name)
		// A person may have edited a by-product since it was made.
		if s.Filter.IsSource(name) || !isOurs(name) && (protected || !user.isOutput(name)) {
			files = append(files, backup.File{Name: name, Follow: protected})
		}
	}
	saved, err := s.takeBackup(append(files, user.ignored(false)...))
	if err != nil {
		return nil, err
	}
	return &Guard{session: s, saved: saved}, nil
}

// Step calls run, and puts back what changed meanwhile. With migrates, a changed database stays so.
func (g *Guard) Step(migrates bool, run func()) error {
	stop := g.saved.Watch()
	run()
	stop()
	isMigrated := func(name string) bool { return migrates && g.session.Filter.Rules.Files.Databases.Match(name) }
	return g.saved.Restore(&g.restored.Result, isMigrated)
}

// Finish removes the copies, and says what the steps did.
func (g *Guard) Finish(ctx context.Context) (restored Restored, err error) {
	g.saved.Close()
	restored = g.restored
	known := len(g.session.Filter.Byproducts)
	_, restored.NewSources, err = g.session.compareSources(ctx)
	restored.Created = slices.Clone(g.session.Filter.Byproducts[known:])
	return restored, err
}
