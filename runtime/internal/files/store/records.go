package store

import (
	"maps"
	"slices"
	"strings"
)

// Records holds the intents, as in AI-DLC. NestedRecords does where a top-level folder would break a build.
const (
	Records       = "aidlc"
	NestedRecords = ".runner/" + Records
)

// RecordsDir returns the one of the two that is in use.
func (o *Overlay) RecordsDir() string {
	if o.parent != nil {
		return o.parent.RecordsDir()
	}
	if o.nested || o.HasSpaces(NestedRecords) {
		return NestedRecords
	}
	return Records
}

// HasSpaces says whether a folder holds any space of records.
func (o *Overlay) HasSpaces(dir string) bool {
	spaces, _ := o.List(dir + "/spaces") // whoever reads the records meets the error
	return len(spaces) > 0
}

// NestRecords has the first record go in [NestedRecords].
func (o *Overlay) NestRecords() { o.nested = true }

// MoveRecords renames [Records] to [NestedRecords] at once, and stages the new names in the ledger.
func (o *Overlay) MoveRecords() error {
	if err := Prepare(o.disk); err != nil {
		return err
	}
	if err := o.disk.Rename(Records, NestedRecords); err != nil {
		return err
	}
	written := o.ledger()
	for _, name := range slices.Collect(maps.Keys(written)) {
		if below(name, Records) {
			written[NestedRecords+strings.TrimPrefix(name, Records)] = written[name]
			delete(written, name)
		}
	}
	return o.writeLedger(written)
}
