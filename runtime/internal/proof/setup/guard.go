package setup

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/shell"
)

// forbidden is Go and not CUE, so that a repository's policy cannot lift it. A call is words in order.
var forbidden = []struct {
	why           string
	calls, unless []string
}{
	{why: "it needs another user's rights", calls: []string{"sudo", "doas", "pkexec", "su -*", "su root"}},
	{why: "it installs system packages", calls: []string{
		"apt-get", "apt install", "aptitude", "dpkg", "brew", "apk add", "dnf", "yum", "zypper",
		"pacman", "snap install", "choco", "winget", "conda install", "mamba install",
		"* --with-deps", "playwright install-deps",
	}},
	{why: "it installs a tool outside the repository", calls: []string{
		"npm -g", "pnpm -g", "bun -g", "* --global", "* --location=global", "yarn global",
		"composer global", "npm link", "corepack enable", "corepack prepare", "corepack install",
		"go install", "cargo install", "cargo binstall", "gem install", "gem update", "pipx install",
		"uv tool install", "uv pip --system", "pip* --user", "rustup", "mix local.*", "mix archive.install",
		"asdf install", "mise install", "nvm install", "pyenv install", "playwright install",
	}},
	{
		why:    "it installs into a Python outside the repository",
		calls:  []string{"pip install", "pip3* install"},
		unless: []string{".venv/*", "uv"},
	},
	{why: "it starts a service", calls: []string{
		"docker", "docker-compose", "podman", "podman-compose", "systemctl", "launchctl",
		"service * start", "service * restart", "pg_ctl*", "redis-server", "mysqld*", "mongod", "nohup",
	}},
	{why: "it discards uncommitted work", calls: []string{"git clean", "git stash", "git reset --hard"}},
	{why: "it downloads something that no lock file pins", calls: []string{"curl", "wget"}},
	{why: "it may change a lock file", calls: []string{
		"npm install", "npm i", "npm add", "pnpm install", "pnpm i", "yarn install",
		"yarn $", "bun install", "uv sync", "pdm install", "pipenv install",
	}, unless: []string{
		"--no-package-lock", "--frozen", "--frozen-lockfile", "--locked",
		"--immutable", "--no-lockfile", "--no-save", "--skip-lock", "--deploy",
	}},
	{why: "it may change a lock file", calls: []string{
		"npm update", "npm audit fix", "pnpm add", "pnpm update", "pnpm up", "yarn add", "yarn upgrade",
		"yarn up", "bun add", "bun update", "uv lock", "uv add", "poetry lock", "poetry update",
		"poetry add", "pdm lock", "pdm update", "pipenv lock", "pipenv update", "go get",
		"go mod tidy", "cargo update", "cargo generate-lockfile", "bundle update", "bundle lock",
		"composer update", "composer require", "mix deps.update",
	}},
}

// Refusal says why a step may not run, or is empty. It reads the step and the calls behind it.
func Refusal(step abi.SetupStep) string {
	if why := forbiddenCall(step.Run); why != "" {
		return why
	}
	if strings.ContainsAny(step.Run, "$`") {
		return "it uses a value that only CI has"
	}
	for _, command := range shell.Split(step.Run) {
		switch {
		case command.Operator == "&":
			return "it starts a service"
		case slices.ContainsFunc(command.Words, func(word string) bool { return leaves(step.Dir, word) }):
			return "it names a place outside the repository"
		}
	}
	for _, call := range step.Calls {
		if why := forbiddenCall(call); why != "" {
			return "it runs `" + call + "`, and " + why
		}
	}
	return ""
}

func forbiddenCall(script string) string {
	for _, command := range shell.Split(script) {
		// A quoted script, as in sh -c "…", counts with its words.
		words := strings.Fields(strings.Join(command.Words, " "))
		for _, rule := range forbidden {
			excused := slices.ContainsFunc(words, func(word string) bool { return shell.Match(rule.unless, word) })
			if !excused && slices.ContainsFunc(rule.calls, func(call string) bool { return shell.Find(words, call) != nil }) {
				return rule.why
			}
		}
	}
	return ""
}

// leaves reports whether a word, or the value of a flag or a redirection in it, is a path out of the workspace.
func leaves(dir, word string) bool {
	place := word[strings.LastIndexAny(word, "=<>")+1:]
	joined := path.Join(dir, place)
	return place != "/dev/null" && (strings.HasPrefix(place, "/") || strings.HasPrefix(place, "~") || joined == ".." || strings.HasPrefix(joined, "../"))
}
