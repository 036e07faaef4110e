package hunk

import (
	"slices"

	"example.com/runner/wasm/internal/lex"
)

// The reasons why code is not worth a trial.
const (
	skipImport  = "import"
	skipComment = "comment"
	skipType    = "type"
	skipLog     = "log"
)

// skip says why a statement, less its children, is not worth a trial. It is empty if it is.
func (s *source) skip(st *statement) string {
	word, code := s.at(st.start), s.join(st.own)
	isKeyword := !among(s.at(st.start+1), " . = := , ") || word == "from" || st.parent == nil
	switch {
	case among(word, s.Imports) && isKeyword:
		return skipImport
	case among(word, s.Types) && isKeyword, st.role == container, s.isInert(st):
		return skipType
	case s.Indented && st.to-st.from == 1 && s.tokens[st.from].kind == lex.String:
		return skipComment
	case s.rules.logging.find(code) != "", s.onlyLogs(st):
		return skipLog
	case s.behaviour(st) == "":
		return skipType
	}
	return ""
}

func (s *source) isInert(st *statement) bool {
	return s.rules.matches(s.Inert, s.join(st.own)) || st.parent != nil && s.rules.matches(s.Inert, s.join(st.parent.own))
}

func (s *source) onlyLogs(st *statement) bool {
	acts := func(child *statement) bool { return s.skip(child) != skipLog }
	return st.role == branch && len(st.children) > 0 && !slices.ContainsFunc(st.children, acts)
}

// behaviour returns a statement's own code without types and layout. It is empty for a mere declaration.
func (s *source) behaviour(st *statement) string {
	assignment := s.seek(st.start, st.to, " = ")
	if s.isSignature(st) {
		return s.defaults(st)
	}
	if st.role == simple && assignment == st.to && s.onlyDeclares(st) {
		return ""
	}
	typeFrom := assignment
	if s.Annotations && st.role != branch && assignment < st.to {
		typeFrom = s.seek(st.start, assignment, " : ")
	}
	var kept []int
	castEnd := 0
	for _, i := range st.own {
		if s.Annotations && !s.Indented && s.at(i) == "as" {
			castEnd = s.typeEnd(i+1, st.to)
		}
		isLayout := s.at(i) == ";" || s.at(i) == "," && among(s.at(i+1), " ) ] } ")
		if i >= st.start && i >= castEnd && !isLayout && (i < typeFrom || i >= assignment) {
			kept = append(kept, i)
		}
	}
	return s.join(kept)
}

// typeEnd steps over a type and its arguments.
func (s *source) typeEnd(i, to int) int {
	for angles := 0; i < to; i = s.after(i) {
		switch word := s.at(i); {
		case word == "<":
			angles++
		case word == ">":
			angles--
		case among(word, " ) ] } ; "), angles <= 0 && among(word, " , ? : + && || ?? === !== "):
			return i
		}
	}
	return to
}

// isSignature tells the definition of a function from a call that passes one.
func (s *source) isSignature(st *statement) bool {
	if st.role != function {
		return false
	}
	last := st.to - 1
	if s.at(last) == ";" {
		last--
	}
	return s.Indented || s.at(last) == "}" && (len(st.children) == 0 || s.tokens[last].partner < st.children[0].from)
}

// defaults returns the default values of a function's parameters.
func (s *source) defaults(st *statement) (values string) {
	open := s.seek(st.start, st.to, " ( ")
	if open == st.to || !s.Annotations {
		return ""
	}
	end := s.tokens[open].partner
	for i := s.seek(open+1, end, " = "); i < end; i = s.seek(i+1, end, " = ") {
		values += s.code(i, s.seek(i, end, " , "))
	}
	return values
}

// onlyDeclares reports whether a statement that assigns nothing is a field, a variable or an abstract method.
func (s *source) onlyDeclares(st *statement) bool {
	if s.Indented {
		return s.at(st.start+1) == ":"
	}
	isMember := st.parent != nil && st.parent.role == container
	isVariable := among(s.at(st.start), " var let ") && s.at(st.start+1) != "("
	return isMember || isVariable || among(s.at(st.start), " # @ ") || s.at(st.start) == s.Function
}
