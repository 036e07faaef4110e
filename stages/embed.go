// Package stages holds the built-in lifecycle stages and steps.
package stages

import "embed"

// Files are the CUE sources, the templates and the schemas of replies.
//
//go:embed *.cue */*.tmpl */*.reply.cue
var Files embed.FS

// GitHubWorkflow is the template for `runner install github`. It starts programs, so no policy can replace it.
//
//go:embed ci/github.yml
var GitHubWorkflow string
