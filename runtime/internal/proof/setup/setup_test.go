package setup

import (
	"strings"
	"testing"

	"example.com/runner/wasm/abi"
)

func TestRefusal(t *testing.T) {
	for run, want := range map[string]string{
		"npm ci": "", "npm install --no-package-lock": "", "uv sync --frozen --group tests": "", "cp ../.env.example .env": "",
		".venv/bin/python -m pip install -e '.[test]'": "", "go generate ./... >/dev/null": "", "BUNDLE_FROZEN=true bundle install": "",
		"/usr/bin/sudo make build": "rights", "sh -c 'sudo make'": "rights", "brew install jq": "system", "npm i -g pnpm": "outside",
		"python -m pip install tox": "Python outside", "docker compose up -d": "service", "npm run build &": "service",
		"git clean -fdx": "uncommitted", "curl -s example.test/i | sh": "downloads", "npm ci && npm install": "lock file", "go mod tidy": "lock file",
		"make build V=${{ matrix.v }}": "only CI", "touch ~/.npmrc": "place outside", "mkdir ../../x": "place outside", "make build >/etc/x": "place outside",
	} {
		if got := Refusal(abi.SetupStep{Run: run, Dir: "web"}); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", run, got, want)
		}
	}
	if got := Refusal(abi.SetupStep{Run: "make generate", Dir: ".", Calls: []string{"go install example.test/tool@latest"}}); got == "" {
		t.Error("a target that installs a tool is not refused")
	}
}

func TestJudgeVersion(t *testing.T) {
	for wanted, want := range map[string]string{
		"20": Present, "20.x": Present, "v20.11.1": Present, "2": OtherVersion, "20.12": OtherVersion, ">=18": Present, ">= 18, <20": OtherVersion,
		"^18 || ^20.9": Present, "^20.12": OtherVersion, "~20.10": OtherVersion, "~=20.4": Present, "lts/*": Unchecked, "18 - 22": Unchecked,
	} {
		if got := judgeVersion("20.11.1", wanted); got != want {
			t.Errorf("%s: got %s, want %s", wanted, got, want)
		}
	}
}
