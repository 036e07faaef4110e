package source

import (
	"encoding/json"
	"iter"
)

// Worker does a job as [Summarize] does, perhaps in another instance.
type Worker func(job, earlier string) (part string, err error)

// Paths yields the files of a part, in order.
func Paths(part string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var e entry
		in := &coder{in: part, reading: true}
		for in.keys(new(keys)); in.in != ""; {
			if in.entry(&e); !yield(e.path) {
				return
			}
		}
	}
}

// Refresh gives the part that work would give, but asks it only about the files that may have changed
// since the earlier part. A file's metadata hash changes whenever its content may have; 0 means not known.
// It also returns how many files were asked about.
func Refresh(job, earlier string, metadataHash func(path string) uint64, work Worker) (part Part, asked int, err error) {
	var encoded string
	var files, stale []*File
	(&coder{in: job, reading: true}).job(&encoded, &files)
	var header jobHeader
	if err := json.Unmarshal([]byte(encoded), &header); err != nil {
		return nil, 0, err
	}
	var was keys
	in, wanted, now := &coder{in: earlier, reading: true}, &header.Wanted, header.keys()
	if in.keys(&was); was.shape != now.shape {
		in.in = ""
	}
	// The part has the keys and then each file's entry, which is empty while it is stale.
	part, known := make(Part, 1+len(files)), new(coder)
	known.keys(&was)
	var old entry
	var oldText string
	var metaHashes []uint64
	for i, file := range files {
		for old.path < file.Path && in.in != "" {
			before := in.in
			in.entry(&old)
			oldText = before[:len(before)-len(in.in)]
		}
		var e entry
		if old.path == file.Path {
			e = old
		}
		// The metadata is read before the file is read, so that a change in between is seen the next time.
		metaHash := metadataHash(file.Path)
		if metaHash != 0 {
			metaHash ^= file.kind()
		}
		if metaHash != 0 && metaHash == e.metaHash && e.serves(wanted, &was, &now) {
			part[1+i] = oldText
			continue
		}
		stale, metaHashes = append(stale, file), append(metaHashes, metaHash)
		if e.path != "" {
			known.entry(&e)
		}
	}

	answer := &coder{reading: true}
	if len(stale) > 0 {
		smaller := new(coder)
		smaller.job(&encoded, &stale)
		if answer.in, err = work(smaller.share(), known.share()); err != nil {
			return nil, 0, err
		}
		answer.keys(&was)
	}
	out := new(coder)
	out.keys(&was)
	part[0] = out.take()
	for i := range part {
		if part[i] == "" {
			answer.entry(&old)
			old.metaHash, metaHashes = metaHashes[0], metaHashes[1:]
			out.entry(&old)
			part[i] = out.take()
		}
	}
	return part, len(stale), nil
}

// serves reports whether an unchanged file's entry, made under the keys was, holds all that is wanted now.
func (e *entry) serves(wanted *Wanted, was, now *keys) bool {
	lacksHits := wanted.probes() && (was.hits != now.hits || e.hits == "")
	lacksIndex := wanted.Marks != nil && (was.index != now.index || e.index == "")
	return e.refusal == "" && !lacksHits && !lacksIndex
}
