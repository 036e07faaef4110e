package proof

import (
	"context"
	"io"
	"path"
	"slices"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/findings"
	"example.com/runner/runtime/internal/proof/replay"
	"example.com/runner/runtime/internal/proof/secret"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/runtime/internal/proof/verdict"
	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/shell"
)

const testKind = "test"

// heldBytes is how much of the sources is kept in memory while a command runs.
const heldBytes = 128 << 20

// Config is what a session works with.
type Config struct {
	// Root is the folder of the operating system in which Disk lies.
	Root string
	Disk afero.Fs
	// Base is nil if it is not known. NoBase then says why.
	Base   Base
	NoBase string
	// ByHand says that the user moved the base from where the work began.
	ByHand bool
	Filter Filter

	Testing  *testrun.Rules
	Replay   *replay.Rules
	Findings *findings.Rules
	Secrets  *secret.Rules

	// Scan lists the files too.
	Scan    func(context.Context) (*abi.Scan, error)
	Outline func(ctx context.Context, tree afero.Fs, paths []string) ([]abi.FileOutline, error)
	// Limit bounds one command; 0 leaves that to the rules.
	Limit time.Duration
	// Announce hears of each command before it runs. It returns where the output goes, and what to call after it.
	Announce func(command testrun.Command, scenario verdict.Scenario) (output io.Writer, done func())
	// Notice hears of the user's files that a command changed.
	Notice func(message string)
	// Isolated reads no stored baseline and writes nothing: every command runs in the copy.
	Isolated bool
}

// Session checks tasks on one state of the sources. It runs no command twice in the same place.
type Session struct {
	Config
	scan   *abi.Scan
	today  *sources
	change *change.Change
	// differs says that anything differs from the base, be it only runner's own files.
	differs  bool
	redactor *secret.Redactor
	judge    *verdict.Judge

	copy    *replay.Copy
	copyErr error
	// placed is the scenario whose files the copy holds, or nil.
	placed *verdict.Scenario
}

// Open reads the sources, and how they differ from the base.
func Open(ctx context.Context, config Config, environ []string) (*Session, error) {
	s := &Session{Config: config}
	if !s.Isolated {
		if err := s.recoverKilled(); err != nil {
			return nil, err
		}
	}
	var err error
	if s.scan, err = s.Scan(ctx); err != nil {
		return nil, err
	}
	s.today = readSources(s.Disk, s.scan, s.Filter, heldBytes)
	s.redactor = secret.New(environ, s.dotenvFiles(), s.Secrets)
	if s.change, err = s.readChange(ctx); err != nil {
		return nil, err
	}
	s.judge = &verdict.Judge{Change: s.change, BaseByHand: s.ByHand, Sources: s.today.digest, Scan: s.scan, Testing: s.Testing}
	if s.Base != nil {
		s.judge.Base = s.Base.ID()
	}
	if s.Isolated {
		s.judge.Current = verdict.WithChange
	}
	return s, nil
}

// dotenvFiles reads those beside each package, though git ignores them.
func (s *Session) dotenvFiles() [][]byte {
	folders := []string{"."}
	for _, p := range s.scan.Packages {
		folders = append(folders, p.Path)
	}
	slices.Sort(folders)
	var contents [][]byte
	for _, folder := range slices.Compact(folders) {
		infos, _ := afero.ReadDir(s.Disk, folder) // a test cannot print what cannot be read
		for _, info := range infos {
			if info.Size() > largestHeldFile || !shell.Match(s.Secrets.Files, info.Name()) {
				continue
			}
			if data, err := afero.ReadFile(s.Disk, path.Join(folder, info.Name())); err == nil {
				contents = append(contents, data)
			}
		}
	}
	return contents
}

// Close removes the copy, if one was made.
func (s *Session) Close() error {
	if s.copy == nil {
		return nil
	}
	return s.copy.Close()
}

// Sources is the digest of the sources that the session checks.
func (s *Session) Sources() string { return s.today.digest }

// Changed lists the sources that differ from the base.
func (s *Session) Changed() []string {
	return s.change.Paths(func(*change.File) bool { return true })
}

// Scanned is the scan of those sources, with their files.
func (s *Session) Scanned() *abi.Scan { return s.scan }

// Redact takes the secrets out of text that is to be stored or shown.
func (s *Session) Redact(text string) string { return s.redactor.Text(text) }
