package text

import "strings"

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotation is a workflow command of GitHub Actions that shows a message at a place, "path:line" or "".
// level is error, warning or notice.
func Annotation(level, place, title, message string) string {
	properties := "title=" + commandProperty.Replace(OneLine(title))
	if colon := strings.LastIndex(place, ":"); colon > 0 {
		properties += ",file=" + commandProperty.Replace(place[:colon])
		if line := place[colon+1:]; line != "0" {
			properties += ",line=" + commandProperty.Replace(line)
		}
	}
	return "::" + level + " " + properties + "::" + commandData.Replace(message)
}
