package policy

findings: {
	formats: {
		// rustc, clippy and ruff put the place under the message.
		arrow: {
			previous: #"^(?P<text>(?:error|warning)(?:\[[\w-]+\])?: .+|[A-Z]+[0-9]+:? .+|[a-z]+(?:-[a-z]+)+: .+|(?:unformatted|io): .+)$"#
			match:    #"^\s*--> (?P<file>.+?)(?::cell [0-9]+)?:(?P<line>[0-9]+):[0-9]+$"#
		}
		biome: match: #"^(?P<file>\S.*?)(?::(?P<line>[0-9]+):[0-9]+)? (?P<text>(?:lint|assist)/\S+|format|parse) [ A-Z]*━+$"#
		// go vet, golangci-lint, flake8, pylint, mypy, rubocop, git and most others.
		colons: match: #"^(?:vet: )?(?P<file>(?:[A-Za-z]:)?[^\s:][^:]*):(?P<line>[0-9]+)(?::[0-9]+)*:? (?:- )?(?P<text>\S.*)$"#
		eslint: {
			heading: #"^(?P<file>\S.*)$"#
			match:   #"^\s+(?P<line>[0-9]+):[0-9]+\s+(?P<text>(?:error|warning|✖|⚠)\s.+)$"#
		}
		// gofmt -l and its kin print only names, but so does grep -l.
		list: {match: names.match, needs: #"(?i)fmt\b|goimports|gofumpt|golines|prettier|formatted"#, text: "not formatted"}
		names: {match: #"^(?P<file>\S.*\.\w+)$"#, weak: true, text: "listed by the command"}
		prettier: {match: #"^\[warn\] (?P<file>.+)$"#, text: "not formatted"}
		pyright: match: #"^\s+(?P<file>\S.*?):(?P<line>[0-9]+):[0-9]+ - (?P<text>(?:error|warning): .+)$"#
		reformat: {match: #"^[Ww]ould reformat:? (?P<file>.+)$"#, text: "not formatted"}
		rustfmt: {match: #"^Diff in (?P<file>.+?)(?::| at line )(?P<line>[0-9]+):$"#, text: "not formatted"}
		tsc: match: #"^(?P<file>\S.*?)\((?P<line>[0-9]+),[0-9]+\): (?P<text>(?:error|warning) .+)$"#
	}
	notes: {
		// mypy and C compilers explain an error on further lines, or say what they did not check.
		note: #"^\S[^:]*(?::[0-9]+)*: note: "#
	}
	crashes: {
		biome:    #"^\S+ (?:deserialize|configuration|internalError\S*) .*━$"#
		cargo:    #"^\s*--> \S*(?:Cargo|clippy)\.toml:|^error: internal compiler error|^thread '.*panicked at"#
		eslint:   #"^Oops! Something went wrong"#
		go:       #"^go: errors parsing |^panic: |^level=error |^The command is terminated due to an error"#
		mypy:     #"\(errors prevented further checking\)$|: error: INTERNAL ERROR"#
		prettier: #"^\[error\] "#
		python:   #"^Traceback \(most recent call last\):"#
		ruff:     #"^ruff failed$"#
		tsc:      #"^\S*tsconfig[\w.-]*\.json[(:][0-9].* error TS"#
	}
	positions: {
		words: #"\b[Ll]ines? [0-9]+(?:-[0-9]+)?|[0-9]+-[0-9]+ lines"#
		place: #"\.[a-z]+:[0-9]+(?:[:-][0-9]+)*"#
	}
	label: #"^[\w@./-]+[ :](?:lint|check|type-?check|types|format)[\w:-]*: "#
}
