package install

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
)

// Harness is all that is known of one agent program.
type Harness struct {
	// FirstUse says what it still needs from its user, once the files are written.
	FirstUse string
	// Limit says where its hooks do not run, and GuardLimit where only the guard cannot act.
	Limit, GuardLimit string
	// BriefReply and NudgeReply are what its start-up and stop hooks print, with %s for the text
	// as a JSON string. With no BriefReply, it takes the text as it is.
	BriefReply, NudgeReply string

	files []file
}

const (
	sessionStartReply = `{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":%s}}`
	blockReply        = `{"decision":"block","reason":%s}`

	plainServer = `{"command":"runner","args":["mcp"]}`
)

// No two harnesses have a file in common, even where they could, so removing one never harms another.
// Each command ends in "|| true", for a teammate who has no runner or an older one.
// A released value must stay as it is: one that differs is taken for the user's own.
var harnesses = map[string]Harness{
	"claude": {
		FirstUse:   "Start Claude Code here, approve the runner server, and type: /project-init what the work is for",
		NudgeReply: blockReply,
		files: []file{
			skillIn(".claude"),
			{path: ".mcp.json", entries: []entry{server("mcpServers", plainServer)}},
			// Its hooks run wherever the agent has moved to.
			{path: ".claude/settings.json", entries: []entry{
				startHook("hooks.SessionStart", "runner brief",
					`{"matcher":"startup|clear|compact","hooks":[{"type":"command","command":"cd \"${CLAUDE_PROJECT_DIR:-.}\" && runner brief --hook || true","timeout":10}]}`),
				stopHook("hooks.Stop", `{"hooks":[{"type":"command","command":"cd \"${CLAUDE_PROJECT_DIR:-.}\" && runner hook stop harness=claude || true","timeout":30}]}`),
			}},
		},
	},
	"codex": {
		FirstUse:   "Start Codex here, trust the project and its hooks, and type: $project-init what the work is for",
		Limit:      "`codex exec` skips hooks that are not trusted, without a word. Trust them in an interactive session first.",
		BriefReply: sessionStartReply,
		NudgeReply: blockReply,
		files: []file{
			skillIn(".agents"),
			// Codex ignores the skill's disable-model-invocation.
			{path: ".agents/skills/project-init/agents/openai.yaml", entries: []entry{
				{
					what: "settings for the project-init skill",
					part: digestFile{body: "policy:\n  allow_implicit_invocation: false\n", commentStart: "#"},
				},
			}},
			{path: ".codex/config.toml", entries: []entry{{what: aServer, part: tomlServer{}}}},
			{path: ".codex/hooks.json", entries: []entry{
				startHook("hooks.SessionStart", "runner hook start",
					`{"matcher":"startup|clear|compact","hooks":[{"type":"command","command":"runner hook start harness=codex || true","timeout":10}]}`),
				stopHook("hooks.Stop", `{"hooks":[{"type":"command","command":"runner hook stop harness=codex || true","timeout":30}]}`),
			}},
		},
	},
	"copilot": {
		FirstUse:   "Start Copilot CLI here, trust the folder, and type: /project-init what the work is for",
		BriefReply: `{"additionalContext":%s}`,
		NudgeReply: blockReply,
		files: []file{
			skillIn(".github"),
			{
				path:    ".github/mcp.json",
				entries: []entry{server("mcpServers", `{"type":"stdio","command":"runner","args":["mcp"],"tools":["*"]}`)},
			},
			{path: ".github/hooks/runner.json", version: "1", entries: []entry{
				startHook("hooks.sessionStart", "runner hook start",
					`{"type":"command","bash":"runner hook start harness=copilot || true","powershell":"try { runner hook start harness=copilot } catch {}; exit 0","timeoutSec":10}`),
				stopHook("hooks.agentStop",
					`{"type":"command","bash":"runner hook stop harness=copilot || true","powershell":"try { runner hook stop harness=copilot } catch {}; exit 0","timeoutSec":30}`),
			}},
		},
	},
	"cursor": {
		FirstUse:   "Turn on the runner server in Cursor's settings, and type: /project-init what the work is for",
		BriefReply: `{"additional_context":%s}`,
		NudgeReply: `{"followup_message":%s}`,
		files: []file{
			skillIn(".cursor"),
			// Cursor does not promise to start a server in the project's folder.
			{
				path: ".cursor/mcp.json",
				entries: []entry{server("mcpServers",
					`{"type":"stdio","command":"runner","args":["mcp","-C","${workspaceFolder}"]}`)},
			},
			{path: ".cursor/hooks.json", version: "1", entries: []entry{
				startHook("hooks.sessionStart", "runner hook start",
					`{"command":"runner hook start harness=cursor || true","timeout":10}`),
				stopHook("hooks.stop", `{"command":"runner hook stop harness=cursor || true","timeout":30}`),
			}},
		},
	},
	"gemini": {
		FirstUse:   "Start Gemini CLI here, trust the folder and its hooks, and type: use project-init for what the work is for",
		BriefReply: sessionStartReply,
		NudgeReply: blockReply,
		files: []file{
			skillIn(".gemini"),
			{path: ".geminiignore", entries: []entry{{what: "rules that let it read runner's files", part: readableByGemini}}},
			// Its time limits are in milliseconds, and a matcher with "|" never fits a session's start.
			{path: ".gemini/settings.json", entries: []entry{
				server("mcpServers", plainServer),
				startHook("hooks.SessionStart", "runner hook start",
					`{"hooks":[{"name":"runner-brief","type":"command","command":"runner hook start harness=gemini || true","timeout":10000}]}`),
				stopHook("hooks.AfterAgent",
					`{"hooks":[{"name":"runner-guard","type":"command","command":"runner hook stop harness=gemini || true","timeout":30000}]}`),
			}},
		},
	},
	"kiro": {
		FirstUse:   "Start Kiro here, and type: use project-init for what the work is for",
		GuardLimit: "The guard cannot act in Kiro's IDE, which ignores a stop hook's reply.",
		NudgeReply: blockReply,
		files: []file{
			skillIn(".kiro"),
			{path: ".kiro/settings/mcp.json", entries: []entry{server("mcpServers", plainServer)}},
			{path: ".kiro/hooks/runner.json", version: `"v1"`, entries: []entry{
				startHook("hooks", "runner hook start",
					`{"name":"runner-brief","trigger":"SessionStart","action":{"type":"command","command":"runner hook start harness=kiro || true"}}`),
				stopHook("hooks", `{"name":"runner-guard","trigger":"Stop","action":{"type":"command","command":"runner hook stop harness=kiro || true"}}`),
			}},
		},
	},
	"opencode": {
		FirstUse:   "Start opencode here, and type: use project-init for what the work is for",
		GuardLimit: "The guard cannot act under `opencode run`, which exits as soon as the agent stops. Run `runner check --done` after it.",
		NudgeReply: blockReply,
		files: []file{
			skillIn(".opencode"),
			{path: "opencode.json", entries: []entry{server("mcp", `{"type":"local","command":["runner","mcp"]}`)}},
			// It has no command hooks, so plugins call ours.
			{
				path:    ".opencode/plugins/runner-brief.js",
				entries: []entry{{what: aStartHook, part: digestFile{body: briefPlugin, commentStart: "//"}}},
			},
			{
				path:    ".opencode/plugins/runner-guard.js",
				entries: []entry{{what: aStopHook, guard: true, part: digestFile{body: guardPlugin, commentStart: "//"}}},
			},
		},
	},
}

var (
	//go:embed SKILL.md
	skillText string
	//go:embed opencode/runner-brief.js
	briefPlugin string
	//go:embed opencode/runner-guard.js
	guardPlugin string

	skill = digestFile{body: skillText, commentStart: "<!--", commentEnd: " -->"}
)

const (
	aServer    = "MCP server named runner"
	aStartHook = "start-up hook for runner's brief"
	aStopHook  = "stop hook for runner's guard"
)

// Gemini CLI's file tool refuses what git ignores. The backups of ignored files, such as .env, stay hidden.
const readableByGemini linesPart = `# Lets Gemini CLI read what runner sends it to.
!/.runner/
!/.runner/memory/
!/.runner/memory/**
!/.runner/local/
!/.runner/local/logs/
!/.runner/local/logs/**
!/.runner/local/dispatch/
!/.runner/local/dispatch/**
!/.runner/aidlc/
!/.runner/aidlc/**
!/aidlc/
!/aidlc/**
`

func skillIn(folder string) file {
	return file{path: folder + "/skills/project-init/SKILL.md", entries: []entry{{what: "project-init skill", part: skill}}}
}

func server(object, value string) entry {
	return entry{what: aServer, part: jsonPart{path: []string{object}, key: "runner", value: value}}
}

func startHook(array, mark, value string) entry {
	return entry{what: aStartHook, part: jsonPart{path: strings.Split(array, "."), mark: mark, value: value}}
}

func stopHook(array, value string) entry {
	return entry{
		what:  aStopHook,
		guard: true,
		part:  jsonPart{path: strings.Split(array, "."), mark: "runner hook stop", value: value},
	}
}

// Limits says where the hooks cannot act, with or without the guard.
func (h Harness) Limits(guard bool) []string {
	limits := []string{h.Limit}
	if guard {
		limits = append(limits, h.GuardLimit)
	}
	return slices.DeleteFunc(limits, func(limit string) bool { return limit == "" })
}

// Names lists the harnesses.
func Names() []string { return slices.Sorted(maps.Keys(harnesses)) }

// Named returns the harness for one of [Names].
func Named(name string) Harness { return harnesses[name] }
