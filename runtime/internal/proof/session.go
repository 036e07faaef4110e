package proof

import (
	"context"
	"errors"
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
	// Policies are the files, besides those under .runner, that the policy is made of.
	Policies []string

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
	Strength *verdict.StrengthRules

	// Scan lists the files too.
	Scan     func(context.Context) (*abi.Scan, error)
	Outline  func(context.Context, afero.Fs, abi.OutlineRequest) (*abi.Outline, error)
	Affected func(ctx context.Context, paths []string) (*abi.Affected, error)
	Hunks    func(context.Context, []abi.ChangedFile) (*abi.Hunks, error)
	// Limit bounds one command; 0 leaves that to the rules.
	Limit time.Duration
	// Announce hears of each command before it runs. It returns where the output goes, and what to call after it.
	Announce func(command testrun.Command, where string) (output io.Writer, done func())
	// Notice hears of the user's files that a command changed.
	Notice func(message string)
	// Isolated writes nothing to the workspace: every command runs in the copy.
	Isolated bool
}

// Session checks tasks on one state of the sources. It runs no command twice in the same place.
type Session struct {
	Config
	scan        *abi.Scan
	today       *sources
	change      *change.Change
	affected    *abi.Affected
	redactor    *secret.Redactor
	judge       *verdict.Judge
	fingerprint *Fingerprint
	// installed is a second copy, for the scenarios that install their own dependencies.
	stage, installed stage
}

// Open reads the sources, and how they differ from the base.
func Open(ctx context.Context, config Config, environ []string) (*Session, error) {
	s := &Session{Config: config, affected: new(abi.Affected)}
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
	s.judge.Rules, s.judge.Strength = &s.Filter.Rules.Rules, s.Strength
	if err := s.readParts(ctx); err != nil {
		return nil, err
	}
	if s.judge.Rules.Suite == "affected" {
		s.judge.Affected = s.affectedCommands()
	}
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
	var err error
	for _, at := range []stage{s.stage, s.installed} {
		if at.copy != nil {
			err = errors.Join(err, at.copy.Close())
		}
	}
	return err
}

// Fingerprint identifies the sources that the session checks.
func (s *Session) Fingerprint() *Fingerprint {
	if s.fingerprint == nil {
		s.fingerprint = newFingerprint(&s.Config, s.today)
	}
	return s.fingerprint
}

func (s *Session) affectedCommands() []testrun.Command {
	const mostFiles = 40
	var whole []string
	for _, suite := range s.affected.Whole {
		whole = append(whole, suite.Package)
	}
	return testrun.Cover(s.scan, s.Testing, s.NearestTests(), whole, mostFiles)
}

// Scanned is the scan of those sources, with their files.
func (s *Session) Scanned() *abi.Scan { return s.scan }

// Announce is [Config.Announce] for output from which this machine's secrets are taken out.
// Tools such as docker build copy a log along with the checkout.
func (s *Session) Announce(command testrun.Command, where string) (output io.Writer, done func()) {
	log, closeLog := s.Config.Announce(command, where)
	redacted := s.redactor.Writer(log)
	return redacted, func() {
		_ = redacted.Flush() // a log must not change a verdict
		closeLog()
	}
}

// Redact takes the secrets out of text that is to be stored or shown.
func (s *Session) Redact(text string) string { return s.redactor.Text(text) }
