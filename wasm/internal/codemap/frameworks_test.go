package codemap

import "testing"

func TestOnlyALoneVersionIsTakenFromALine(t *testing.T) {
	for line, want := range map[string]string{
		`    "react": "^18.2.0",`:                                   "^18.2.0",
		`gem "rails", "~> 7.1" # since 2024`:                        "~>7.1",
		`Django>=4.2,<5`:                                            "",
		"\tgithub.com/go-chi/chi/v5 v5.0.1":                         "v5.0.1",
		`<Project Sdk="Microsoft.NET.Sdk.Web" ToolsVersion="15.0">`: "",
		`axum = { workspace = true }`:                               "",
	} {
		if got := versionIn(line); got != want {
			t.Errorf("%s: %q", line, got)
		}
	}
}
