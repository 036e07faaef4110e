package hunk

import "example.com/runner/wasm/internal/lex"

// maxDepth bounds the brackets within brackets, which are read by recursion.
const maxDepth = 200

// role says what a statement's blocks are.
type role uint8

const (
	simple role = iota
	function
	// branch is an if, an else, a case or a catch. Each of a chain is a statement by itself.
	branch
	// control is a loop, a try or another block that runs in place.
	control
	// choice is a match, whose block holds arms.
	choice
	// container is a class or a module.
	container
)

type statement struct {
	// from and to bound its tokens; start is the first after its attributes and modifiers.
	from, start, to int
	role            role
	parent          *statement
	children        []*statement
	// own are its tokens that belong to no child.
	own []int
	// bare is set for a body that has no braces around it.
	bare bool
}

const (
	branchWords    = " if elif else catch except rescue "
	controlWords   = " for foreach while loop do try finally switch select with "
	containerWords = " class interface enum record impl trait mod namespace object "
	modifiers      = " export pub public private protected static final abstract async "
)

// function returns the innermost one that holds a statement, or is it.
func (st *statement) function() *statement {
	for st != nil && st.role != function {
		st = st.parent
	}
	return st
}

func (s *source) open(from, to int, parent *statement) *statement {
	st := &statement{from: from, start: s.skipModifiers(from, to), parent: parent}
	if parent != nil {
		parent.children = append(parent.children, st)
	}
	s.statements = append(s.statements, st)
	return st
}

func (s *source) skipModifiers(i, to int) int {
	for i < to-1 {
		switch word := s.at(i); {
		case word == "#" && s.at(i+1) == "[", word == "pub" && s.at(i+1) == "(":
			i = s.after(i + 1)
		case among(word, modifiers) && s.tokens[i+1].kind == lex.Word:
			i++
		default:
			return i
		}
	}
	return to - 1
}

// indentedBlocks reads a file whose blocks are made by indentation.
func (s *source) indentedBlocks() {
	var around []*statement
	for i := 0; i < len(s.tokens); {
		end := s.after(i)
		for end < len(s.tokens) && (!s.startsLine(end) || s.at(end-1) == `\`) {
			end = s.after(end)
		}
		for len(around) > 0 && s.column(around[len(around)-1].from) >= s.column(i) {
			around = around[:len(around)-1]
		}
		var parent *statement
		for _, parent = range around {
			parent.to = end
		}
		st := s.open(i, end, parent)
		st.to = end
		colon := s.seek(i, end, " : ")
		switch word := s.at(st.start); {
		case colon == end:
		case word == s.Function:
			st.role = function
		case word == "class":
			st.role = container
		case among(word, branchWords), word == "case":
			st.role = branch
		case among(word, controlWords), colon == end-1:
			st.role = control
		}
		if st.role != simple && colon+1 < end {
			s.open(colon+1, end, st).to = end
		}
		around, i = append(around, st), end
	}
}

func (s *source) column(i int) int {
	if i == 0 {
		return 0
	}
	return len(s.indent(i))
}

// block reads the statements between two braces.
func (s *source) block(from, to int, parent *statement) {
	var label *statement
	for i := from; i < to; {
		colon := to
		if s.at(i) == "case" || s.at(i) == "default" && among(s.at(i+1), " : -> ") {
			colon = s.seek(i, to, " : -> ")
		}
		switch {
		case among(s.at(i), " ; , "):
			i++
		case colon < to:
			label = s.open(i, to, parent)
			label.role, label.to = branch, colon+1
			if i = colon + 1; s.at(colon) == "->" {
				i = s.body(i, to, label)
				label.to = i
			}
		case parent != nil && parent.role == choice:
			i = s.arm(i, to, parent)
		case label != nil:
			i = s.statement(i, to, label)
			label.to = i
		default:
			i = s.statement(i, to, parent)
		}
	}
}

func (s *source) arm(from, to int, parent *statement) int {
	st := s.open(from, to, parent)
	body := min(s.seek(from, to, " => ")+1, to)
	if s.at(body) != "{" {
		to = s.seek(body, to, " , ")
	}
	st.role, st.to = branch, s.body(body, to, st)
	return st.to
}

// body reads a block, or the one statement in its place.
func (s *source) body(from, to int, parent *statement) int {
	switch {
	case from >= to:
		return to
	case s.at(from) == "{":
		s.block(from+1, s.tokens[from].partner, parent)
		return s.after(from)
	}
	end := s.statement(from, to, parent)
	parent.children[0].bare = true
	return end
}

// statement reads one, and returns its end.
func (s *source) statement(from, to int, parent *statement) int {
	st := s.open(from, to, parent)
	word := s.at(st.start)
	isKeyword := !among(s.at(st.start+1), " . = := : ")
	switch {
	case among(word, branchWords) && isKeyword:
		st.role = branch
	case among(word, controlWords) && isKeyword, word == "{":
		st.role = control
	case word == "match" && s.Expressions:
		st.role = choice
	}
	if st.role != simple {
		st.to = s.body(s.bodyStart(st, to), to, st)
		if word == "do" && st.to+1 < to && s.at(st.to) == "while" {
			st.to = s.after(st.to + 1)
		}
		return st.to
	}
	st.to = s.end(st, to)
	if !among(word, s.Types) && !among(word, s.Imports) {
		s.nested(st.start, st.to, st)
	}
	return st.to
}

func (s *source) bodyStart(st *statement, to int) int {
	i := st.start
	if s.at(i) == "{" {
		return i
	}
	if !s.BareConditions {
		if i++; among(s.at(i), " if await ") {
			i++
		}
		if s.at(i) == "(" {
			return s.after(i)
		}
		return i
	}
	// A brace that the header goes on after belongs to a value or a pattern.
	for i = s.seek(i, to, " { "); i < to; i = s.seek(s.after(i), to, " { ") {
		next := s.after(i)
		if next >= to || s.startsLine(next) || !among(s.at(next), " { = . ; == != ") || s.Expressions && s.at(next) != "=" {
			break
		}
	}
	return i
}

// end finds that of a statement which is no branch or loop.
func (s *source) end(st *statement, to int) int {
	isValue := false
	for i := st.start; i < to; {
		word, next := s.at(i), s.after(i)
		isValue = isValue || among(word, " = return ")
		switch {
		case word == ";", next >= to:
			return min(next, to)
		case s.lineEnds && s.startsLine(next) && !s.continues(next):
			return next
		case word == "{" && !s.lineEnds && !isValue && !among(s.at(next), " ; . ? , "):
			return next
		}
		i = next
	}
	return to
}

// continues reports whether a token that starts a line belongs to the statement before it.
func (s *source) continues(i int) bool {
	return among(s.at(i-1), " = := += , . + - * / | & && || ?? ? => == != === !== < ") ||
		among(s.at(i), " . ?. ? : && || ?? + | => == === !== != extends ") ||
		s.at(i) == "{" && s.at(i-1) == ")"
}

// nested reads the blocks within a statement: the bodies of functions and types, and branches that have a value.
func (s *source) nested(from, to int, st *statement) {
	pending := simple
	for i := from; i < to; i = s.after(i) {
		word := s.at(i)
		switch {
		case s.at(i-1) == ".":
		case word == s.Function:
			pending = function
		case among(word, containerWords) && pending == simple && i+1 < to && (s.tokens[i+1].kind == lex.Word || s.at(i+1) == "<"):
			pending = container
		case s.Expressions && word == "match":
			pending = choice
		case s.Expressions && among(word, " if else unsafe loop "):
			pending = control
		case word == "throws", word == ":" && s.at(i-1) == ")" && s.seek(from, i, " ? ") == i:
			pending = function
		}
		if s.tokens[i].partner <= i {
			continue
		}
		isType := among(s.at(i-1), " interface struct : ")
		if word == "{" && pending == simple && among(s.at(i-1), " ) => -> | || ") {
			pending = function
		}
		if word != "{" || pending == simple || isType {
			s.nested(i+1, s.tokens[i].partner, st)
			continue
		}
		st.role, pending = pending, simple
		s.block(i+1, s.tokens[i].partner, st)
	}
}

// condition returns the bounds of an if's or a while's. They are equal if it has none that is a plain truth value.
func (s *source) condition(st *statement) (from, to int) {
	from = st.start
	if s.at(from) == "else" {
		from++
	}
	if st.role == simple || from+1 >= st.to || !among(s.at(from), " if elif while ") {
		return 0, 0
	}
	from++
	switch {
	case s.Indented:
		return from, s.seek(from, st.to, " : ")
	case !s.BareConditions:
		return from + 1, max(from+1, s.tokens[from].partner)
	}
	to = s.bodyStart(st, st.to)
	if s.seek(from, to, " let ") < to {
		return 0, 0
	}
	if semicolon := s.seek(from, to, " ; "); semicolon < to {
		from = semicolon + 1
	}
	return from, to
}
