//go:build external && linux

package main

// An agentCLI says how to run one against the mock. $URL, $HOME, $PWD and the other variables are expanded.
type agentCLI struct {
	env []string
	// settings are files in the home folder.
	settings map[string]string
	// run is a shell command that ends when the session does.
	run string
	// shell and read call its own tools, and locate ours, after the moves in beforeMCP.
	shell, read func(string) move
	locate      string
	beforeMCP   []move
}

func toolWith(tool, key string) func(string) move {
	return func(value string) move { return move{tool: tool, args: map[string]any{key: value}} }
}

func describedShell(command string) move {
	return move{tool: "bash", args: map[string]any{"command": command, "description": "Do the work"}}
}

// A login shell would take its PATH from /etc/profile.
func codexShell(command string) move {
	return move{tool: "exec_command", args: map[string]any{"cmd": command, "login": false}}
}

var agentCLIs = map[string]agentCLI{
	"claude": {
		env: []string{
			"ANTHROPIC_BASE_URL=$URL", "ANTHROPIC_API_KEY=dummy", "CLAUDE_CONFIG_DIR=$HOME/.claude",
			"DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1", "DISABLE_ERROR_REPORTING=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		},
		run:   `claude -p "/project-init fix it" --allowedTools "Bash,mcp__runner"`,
		shell: toolWith("Bash", "command"), read: toolWith("Read", "file_path"),
		locate:    "mcp__runner__locate",
		beforeMCP: []move{toolWith("ToolSearch", "query")("select:mcp__runner__locate")},
	},
	"codex": {
		env: []string{"CODEX_HOME=$HOME/.codex", "MOCK_KEY=dummy"},
		settings: map[string]string{".codex/config.toml": `model = "mock-model"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { apps = false, plugins = false }
model_providers.mock = { name = "mock", base_url = "$URL/v1", env_key = "MOCK_KEY", wire_api = "responses" }
`},
		run:   `codex exec --trust --dangerously-bypass-hook-trust -s workspace-write --add-dir "$GOCACHE" '$project-init fix it'`,
		shell: codexShell,
		// It has no tool for files but the shell.
		read:   func(file string) move { return codexShell("cat " + file) },
		locate: "mcp__runner/locate",
	},
	"gemini": {
		env: []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=$URL", "GEMINI_TELEMETRY_ENABLED=false"},
		settings: map[string]string{
			".gemini/trustedFolders.json": `{"$PWD": "TRUST_FOLDER"}`,
			".gemini/settings.json": `{"security": {"auth": {"selectedType": "gemini-api-key"}}, "telemetry": {"enabled": false},
"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}, "privacy": {"usageStatisticsEnabled": false}}`,
		},
		run:   `gemini -m gemini-2.5-flash --yolo -p "fix it"`,
		shell: toolWith("run_shell_command", "command"), read: toolWith("read_file", "file_path"),
		locate: "mcp_runner_locate",
	},
	"copilot": {
		env: []string{
			"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_HOME=$HOME/.copilot",
			"COPILOT_PROVIDER_BASE_URL=$URL/v1", "COPILOT_PROVIDER_API_KEY=dummy", "COPILOT_MODEL=gpt-4.1",
		},
		settings: map[string]string{".copilot/config.json": `{"trustedFolders": ["$PWD"]}`},
		run:      `copilot -p "fix it" --allow-all-tools --no-auto-update`,
		shell:    describedShell, read: toolWith("view", "path"),
		locate: "runner-locate",
	},
	"opencode": {
		env: []string{
			"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
			"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_SHARE=1",
			// It tries to install packages before it loads a plugin.
			"npm_config_offline=true", "npm_config_fetch_retries=0",
		},
		settings: map[string]string{".config/opencode/opencode.json": `{"autoupdate": false, "share": "disabled", "model": "mock/m",
"provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "$URL/v1", "apiKey": "dummy"},
"models": {"m": {"name": "m", "limit": {"context": 100000, "output": 4000}}}}}}`},
		// `opencode run` alone would end before the guard can act, so a server keeps the session.
		run: `mkfifo "$HOME/up"; opencode serve --hostname 127.0.0.1 --port 4096 >"$HOME/up" 2>&1 &
exec 3<"$HOME/up"; grep -q listening <&3
opencode run --attach http://127.0.0.1:4096 "fix it"
until [ -e "$HOME/played" ]; do sleep 1; done; sleep 5`,
		shell: describedShell, read: toolWith("read", "filePath"),
		locate: "runner_locate",
	},
}
