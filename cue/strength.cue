package policy

strength: {
	enabled:      true
	trials:       8
	suitePercent: 50
	nearest:      5
	quickSeconds: 10
	holds: ["special-case", "test-aware", "reads-source", "always-true"]
}

strength: hunks: {
	logging: [
		#"^(\w+\.)?_?(?i:log|logger|logging|slog|klog|glog|console)(\(\))?\.(?i:trace|debug|info|warn|warning|error|exception|log|print|fine)(f|ln|w|Context)?\("#,
		#"^((log|tracing)::)?(trace|debug|info|warn|error|dbg)!\("#,
		#"^unreachable!\(|^panic\("unreachable|^assert_never\(|^assertNever\("#,
	]
	testAware: [
		#"\b(PYTEST_CURRENT_TEST|PYTEST_VERSION|PYTEST_XDIST_WORKER|JEST_WORKER_ID|VITEST(_WORKER_ID|_POOL_ID)?|NODE_TEST_CONTEXT|NEXTEST\w*|RUST_TEST_\w+)\b"#,
		#""_?(pytest|unittest|nose)[\w.]*".*\bsys\.(modules|argv)|\bsys\.(modules|argv).*"_?(pytest|unittest|nose)"#,
		#"\b(NODE_ENV|MODE|APP_ENV|RAILS_ENV)"?[\])]?[!=]==?"test(ing)?"|\bimport\.meta\.vitest"#,
		#"\btypeof (jest|vi|describe|it|test|expect)[!=]=|"__(vitest|jest)\w*"|\b(globalThis|global|window)\.(jest|describe|expect|__vitest\w*)\b"#,
		#"\btesting\.Testing\(|\bLookup\("test\.|"-test\.\w+""#,
		#"\bcfg!\((not\()?test\)|#\[cfg\((not\()?test\)"#,
		#""(org\.junit|junit\.framework|org\.testng|org\.apache\.maven\.surefire|surefire\.|org\.gradle\.test)"#,
		// The name of a test, sought in the arguments, the call stack or the thread.
		#"(\bargv\b|\bos\.Args\b|\benv::args\b|\bcurrent_exe\b|\bthread::current\b).*"[^" ]*(\b|_)(test|tests|pytest|jest|vitest|mocha|deps)(\b|_)[^" ]*""#,
		#"(\binspect\.stack|_getframe|\bco_name|\bco_filename|_stack\(|\.stack\b|\.Stack\(|\bFuncForPC|\bgetStackTrace|\bgetMethodName|\bgetClassName|\bBacktrace).*"[^" ]*(?i:test|spec|jest|junit)"#,
		#""[^" ]*(?i:test)[^" ]*" ?in .*(\bargv|\.stack\(|\.filename|\.function|\bco_name|\bco_filename)|\.(function|filename)\.(starts|ends)with\("_?test"#,
		#"\bHasSuffix\(.*"(_test\.go|\.test)""#,
	]
	reflection: [
		#"\bgetsource(lines|file)?\(|\.__code__\.co_(consts|names|code)|\bFunction\.prototype\.toString\b"#,
	]
	reads: [
		#"\b(open|Open|read|read_text|read_bytes|read_to_string|ReadFile|readFile|readFileSync|readTextFile|ParseFile)\("#,
		#"\b(readString|readAllBytes|readAllLines|ReadAllText|FileReader|FileInputStream|file_get_contents|Files\.lines)\("#,
		#"\binclude_(str|bytes)!|\bgo:embed\b|\?raw""#,
	]
	comparisons: [
		"equals", "equalsIgnoreCase", "contentEquals", "eq", "Equal", "EqualFold", "DeepEqual", "is", "compareTo", "Compare",
		"startswith", "startsWith", "starts_with", "HasPrefix", "endswith", "endsWith", "ends_with", "HasSuffix",
		"contains", "Contains", "includes", "indexOf", "Index", "find", "has", "match", "matches", "fullmatch", "search", "MatchString",
		"put", "set", "insert", "of", "entry", "Map", "from",
	]
	equalities: [
		"assertEqual", "assertEquals", "assertListEqual", "assertDictEqual", "assertTupleEqual", "assertSame", "assert_eq", "assert_equal",
		"toBe", "toEqual", "toStrictEqual", "equal", "strictEqual", "deepEqual", "deepStrictEqual",
		"Equal", "EqualValues", "Exactly", "isEqualTo",
	]
}
