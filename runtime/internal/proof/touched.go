package proof

import (
	"context"
	"slices"
)

// Touched lists the sources, documents aside, that differ from the base. It needs only Base, Disk,
// Filter and Scan, and runs none of the repository's code.
func Touched(ctx context.Context, config Config) ([]string, error) {
	paths, err := ChangedPaths(ctx, config)
	return slices.DeleteFunc(paths, func(name string) bool {
		return !config.Filter.IsSource(name) || config.Filter.Rules.Documents.Match(name)
	}), err
}

// ChangedPaths lists every path that differs from the base. A renamed file has both of its own.
func ChangedPaths(ctx context.Context, config Config) ([]string, error) {
	// Git knows what changed. Only a snapshot must be held against every file.
	today := new(sources)
	if IsSnapshot(config.Base.ID()) {
		scan, err := config.Scan(ctx)
		if err != nil {
			return nil, err
		}
		today = readSources(config.Disk, scan, config.Filter, 0)
	}
	return config.Base.changed(ctx, today)
}
