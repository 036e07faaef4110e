package policy

import "example.com/runner/runtime/internal/pipeline/facts"

// The templates of a verdict. No step renders them, since they are printed and not written.
const (
	SummaryTemplate     = "pull-request"
	AnnotationsTemplate = "annotations"
)

// Render fills in one of the templates of a verdict.
func (p *Policy) Render(name string, data facts.Data) (string, error) {
	template, err := facts.ParseTemplate(name, p.Templates[name])
	var text string
	if err == nil {
		text, err = template.Render(data)
	}
	if err != nil {
		return "", p.Mistake([]string{"templates", name}, "%v", err)
	}
	return text, nil
}
