package policy

let denied = "(?i:read-only file system|permission denied|operation not permitted)"

testing: caches: {
	go: {
		match:   #"(failed to initialize build cache at .*|[/\\][0-9a-f]{2}[/\\][0-9a-f]{64}-[ad]): \#(denied)"#
		message: "Go's build cache is read-only; set GOCACHE to a folder that can be written"
	}
	// Where go cannot store its index of a standard package, it says that there is no such package.
	goIndex: {
		match: #"package \S+ is not in std "#
		folder: {variable: "GOCACHE", default: "go-build"}
		message: go.message
	}
	goModules: {
		match:   #"(go: writing (stat|go\.mod) cache|could not create module cache|[/\\]cache[/\\]download\b).*: \#(denied)"#
		message: "Go's module cache is read-only; set GOMODCACHE to a folder that can be written"
	}
	cargo: {
		match:   #"^\s*(error: )?failed to (open|create) .*[/\\](registry[/\\](cache|index|src)|git[/\\](db|checkouts))\b"#
		message: "Cargo's cache is read-only; set CARGO_HOME to a folder that can be written"
	}
	cargoTarget: {
		match:   #"^error: failed to (open: .*\.cargo(-\w+)?-lock|create directory `.*[/\\](debug|release)`)$"#
		message: "Cargo's build folder is read-only; set CARGO_TARGET_DIR to a folder that can be written"
	}
	npm: {
		match:   #"^npm (error|ERR!) .*(\b(EROFS|EACCES|EPERM)\b.*[/\\]_(cacache|npx)\b|mkdir '.*[/\\]_(cacache|npx)\b|cache folder contains root-owned)"#
		message: "npm's cache is read-only; set npm_config_cache to a folder that can be written"
	}
	maven: {
		match:   #"^\[(ERROR|FATAL)\] .*(Could not create local repository|\.part\.lock \(|(Could not transfer|could not be resolved).*((?i:read-only file system)|AccessDeniedException|\(Permission denied\)))"#
		message: "Maven's local repository is read-only; set MAVEN_OPTS=-Dmaven.repo.local=FOLDER to one that can be written"
	}
	gradle: {
		match:   #"\.(lck|lock) \(\#(denied)\)$|Could not create parent directory for lock file|Could not initialize native services"#
		message: "Gradle's cache is read-only; set GRADLE_USER_HOME to a folder that can be written"
	}
	uv: {
		match:   #"^error: [Ff]ailed to (initialize cache at|write to the \w+ cache)|\#(denied) \(os error \d+\) at path ".*[/\\]\.?uv([-_]cache)?[/\\]"#
		message: "uv's cache is read-only; set UV_CACHE_DIR to a folder that can be written"
	}
}
