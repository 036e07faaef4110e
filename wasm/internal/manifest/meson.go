package manifest

// readMesonOptions lists the options that are off, each as the setting that turns it on.
func readMesonOptions(m *Manifest, text string) {
	list := tokenize(text, "#")
	for i := range list {
		if list.word(i) != "option" || list.word(i+1) != "(" {
			continue
		}
		name, arguments := list.literal(i), list.group(i+1)
		switch kind := arguments.option("type"); {
		case kind == "feature" && arguments.option("value") == "disabled":
			m.Switches = append(m.Switches, name+"=enabled")
		case kind == "boolean" && arguments.has("false"):
			m.Switches = append(m.Switches, name+"=true")
		}
	}
}
