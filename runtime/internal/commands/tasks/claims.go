package tasks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/checkout"
	"example.com/runner/runtime/internal/files/git"
	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/work/plan"
	"example.com/runner/runtime/internal/workspace"
)

// ClaimOptions configure [Claim] and [Release].
type ClaimOptions struct {
	// Task may be empty for a claim, which then takes the first that is ready and free. As names the caller.
	Task, As string
	// TakeOver ends another's claim.
	TakeOver bool
}

// Claim takes a task for one agent. With none named, it is the first that is ready and free.
func Claim(ctx context.Context, w *workspace.Workspace, opts ClaimOptions) (*facts.Task, error) {
	if opts.TakeOver && opts.Task == "" {
		return nil, fault.Usage("--take-over needs a task; `runner tasks` shows who holds what")
	}
	return changeClaim(ctx, w, opts, func(claims plan.Claims, task facts.Task, mine facts.Claim) error {
		return claims.Take(task, mine, opts.TakeOver)
	})
}

// Release gives a task back.
func Release(ctx context.Context, w *workspace.Workspace, opts ClaimOptions) (*facts.Task, error) {
	if opts.Task == "" {
		return nil, fault.Usage("name the task to release; `runner tasks` shows who holds what")
	}
	return changeClaim(ctx, w, opts, func(claims plan.Claims, task facts.Task, mine facts.Claim) error {
		return claims.Release(task.ID, mine, opts.TakeOver)
	})
}

func changeClaim(
	ctx context.Context,
	w *workspace.Workspace,
	opts ClaimOptions,
	change func(plan.Claims, facts.Task, facts.Claim) error,
) (*facts.Task, error) {
	const longestName = 200
	if len(opts.As) > longestName {
		return nil, fault.Usage("as= is longer than %d bytes; give a short name", longestName)
	}
	dir, _, _, err := ActivePlan(w)
	if err != nil {
		return nil, err
	}
	file, err := openClaimFile(ctx, w, dir)
	if err != nil {
		return nil, err
	}
	mine := facts.Claim{By: text.OneLine(opts.As), Worktree: file.worktree, At: w.Options.Now().UTC().Format(time.RFC3339)}
	var task *facts.Task
	err = file.update(ctx, func(claims plan.Claims) error {
		// Read under the lock, or a task that has just passed would look both open and free.
		stored, progress, err := ReadPlan(w, dir)
		if err != nil {
			return err
		} else if stored == nil {
			return ErrNoPlan
		}
		var i int
		if opts.Task == "" {
			i, err = claims.FirstFree(progress, mine.Worktree)
		} else {
			i, err = stored.Find(opts.Task)
		}
		if err != nil {
			return err
		}
		if err := change(claims, progress.Tasks[i], mine); err != nil {
			return err
		}
		claims.Show(progress)
		task = &progress.Tasks[i]
		return nil
	})
	if err != nil {
		return nil, err
	}
	return task, nil
}

// showClaims gives a plan's tasks their claims. No proof rests on those, so trouble is only a notice.
func showClaims(ctx context.Context, w *workspace.Workspace, dir string, progress *facts.Plan) (*claimFile, plan.Claims) {
	file, err := openClaimFile(ctx, w, dir)
	var claims plan.Claims
	if err == nil {
		claims, err = file.read()
	}
	if err != nil {
		w.Noticef("who holds which task is not known: %v", err)
		return nil, nil
	}
	claims.Show(progress)
	return file, claims
}

// SettleClaims frees the tasks that have passed.
func SettleClaims(ctx context.Context, w *workspace.Workspace, dir string, progress *facts.Plan) {
	file, claims := showClaims(ctx, w, dir, progress)
	if len(claims) == 0 {
		return
	}
	err := file.update(ctx, func(claims plan.Claims) error {
		claims.Settle(progress, file.worktree)
		return nil
	})
	if err != nil {
		w.Noticef("the claims on tasks that have passed were not freed: %v", err)
	}
}

// claimFile holds the claims on one record's tasks: in git's common folder, and without git in the workspace.
type claimFile struct {
	disk afero.Fs
	// name is within disk, and shown is the same for a reader.
	name, shown string
	worktree    string
	lock        func(context.Context) (unlock func(), err error)
}

func openClaimFile(ctx context.Context, w *workspace.Workspace, dir string) (*claimFile, error) {
	var repo *git.Repo
	var err error
	if w.Options.Dir != "" {
		if repo, err = git.Open(ctx, w.Options.Dir); err != nil {
			return nil, err
		}
	}
	if repo == nil {
		name := store.Local + "/claims-" + store.Digest([]byte(dir)) + ".json"
		return &claimFile{
			disk:     w.FS,
			name:     name,
			shown:    name,
			worktree: ".",
			lock: func(ctx context.Context) (func(), error) {
				_, release, err := w.LockForWriting(ctx, w.FS)
				return release, err
			},
		}, nil
	}
	folder, name := filepath.Join(
		checkout.CommonDir(repo.Top()),
		"runner",
	), "claims-"+store.Digest(
		[]byte(repo.Prefix()+dir),
	)+".json"
	return &claimFile{
		disk: afero.NewBasePathFs(
			afero.NewOsFs(),
			folder,
		),
		name:     name,
		shown:    filepath.Join(folder, name),
		worktree: repo.Top(),
		lock:     func(ctx context.Context) (func(), error) { return lockFolder(ctx, folder) },
	}, nil
}

func lockFolder(ctx context.Context, folder string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(folder, "claims.lock"), flock.SetPermissions(0o666))
	err = os.MkdirAll(folder, 0o777)
	if err == nil {
		_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock the claims: %w; they need write access to %s", err, folder)
	}
	return func() { _ = lock.Close() }, nil
}

func (f *claimFile) read() (plan.Claims, error) {
	var claims plan.Claims
	data, err := store.ReadLocal(f.disk, f.name)
	if data != nil {
		if err := text.ReadJSON(data, &claims); err != nil {
			return nil, fmt.Errorf("%s is damaged (%w); delete it, and claim the tasks again", f.shown, err)
		}
	}
	if claims == nil {
		claims = plan.Claims{}
	}
	return claims, err
}

func (f *claimFile) update(ctx context.Context, change func(plan.Claims) error) error {
	unlock, err := f.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	claims, err := f.read()
	if err != nil {
		return err
	}
	if err := change(claims); err != nil {
		return err
	}
	data, err := text.JSON(claims)
	if err != nil {
		return err
	}
	return store.Replace(f.disk, f.name, data)
}
