package store

import "slices"

// SetTracked gives the way to list those of our files that git tracks.
func (o *Overlay) SetTracked(list func() []string) { o.tracked = list }

// Tracks says whether git tracks a file of ours, or any below a folder.
func (o *Overlay) Tracks(name string) bool {
	if o.parent != nil {
		return o.parent.Tracks(name)
	}
	return o.tracked != nil && slices.ContainsFunc(o.tracked(), func(file string) bool {
		return file == name || below(file, name)
	})
}
