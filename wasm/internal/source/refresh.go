package source

import (
	"encoding/json"
	"iter"
)

// Help does a job as [Summarize] does, perhaps in another instance.
type Help func(job, earlier string) (part string, err error)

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

// Refresh gives the part that help would give, but asks it only about the files that may have changed
// since the earlier part. A file's stamp changes whenever its content may have; 0 means not known.
// It also returns how many files were asked about.
func Refresh(job, earlier string, stampOf func(path string) uint64, help Help) (part Part, asked int, err error) {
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
	var stamps []uint64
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
		// The stamp is taken before the file is read, so that a change in between is seen the next time.
		stamp := stampOf(file.Path)
		if stamp != 0 {
			stamp ^= file.kind()
		}
		isStale := stamp == 0 || stamp != e.stamp || e.refusal != "" ||
			wanted.probes() && (was.hits != now.hits || e.hits == "") || wanted.Marks != nil && (was.index != now.index || e.index == "")
		if !isStale {
			part[1+i] = oldText
			continue
		}
		if stale, stamps = append(stale, file), append(stamps, stamp); e.path != "" {
			known.entry(&e)
		}
	}

	answer := &coder{reading: true}
	if len(stale) > 0 {
		smaller := new(coder)
		smaller.job(&encoded, &stale)
		if answer.in, err = help(smaller.share(), known.share()); err != nil {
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
			old.stamp, stamps = stamps[0], stamps[1:]
			out.entry(&old)
			part[i] = out.take()
		}
	}
	return part, len(stale), nil
}
