package prose

import "testing"

func TestSummary(t *testing.T) {
	for readme, want := range map[string]string{
		"# x\n\n[![CI](a.svg)](b) [![npm](c)](d)\n\nA **small** [tool](u) for `a<b>`, e.g. this. More.\n":                   "A small tool for `a<b>`, e.g. this.",
		"x\n===\n\n.. image:: a\n\nReads files\nof any size.\n":                                                             "Reads files of any size.",
		"# x\n\n```\nnot a sentence at all\n```\n\n## Install\n\nRun the installer to begin.\n":                             "",
		"---\ntitle: some long title here\n---\n<h1>x</h1>\n\n## About\n\n> Sorts your mail fast\n":                         "Sorts your mail fast",
		"> Featured Sponsor: Zed is a fast editor.\n\n# Memos\n\nKeeps your notes in one place.\n":                          "Keeps your notes in one place.",
		"Special thanks to:\n\n### [Zed](u)\n\nZed is a fast editor for teams.\n\n# Memos\n\nKeeps all your notes.\n":       "Keeps all your notes.",
		"# Memos\n\n[Get the hosted plan for your team](u)\n\nVersion 2 is now available to all.\n":                         "",
		"# Memos\n\nYour ideas deserve much better.\n\n## Why\n\nRedis is a cache we use.\n\nMemos is a note-taking app.\n": "Memos is a note-taking app.",
		"<h3 align=\"center\">Kit</h3>\n<p>A place for links.</p>\n":                                                        "A place for links.",
		"# Kit\n\nThis is `kit`, the site for links.\n\n## Setup\n\nKit is a large program.\n":                              "This is `kit`, the site for links.",
		"<p>Kit，保存链接的开源工具。</p>\n<p>官网 文档</p>\n":                                                                             "Kit，保存链接的开源工具。",
		"= Mine\nMine is a tracker of tasks.\n":                                                                             "Mine is a tracker of tasks.",
		"# Kit\n\nKit sorts all your links.\n\nIt is an alternative to others.\n":                                           "Kit sorts all your links.",
		"# x\n\nA server for vaults [[note](#n)], in Rust.\n":                                                               "A server for vaults, in Rust.",
	} {
		if got := Summary(readme); got != want {
			t.Errorf("%q gives %q, want %q", readme, got, want)
		}
	}
}
