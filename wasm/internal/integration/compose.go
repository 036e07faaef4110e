package integration

import (
	"cmp"
	"path"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/manifest"
)

// readCompose reports whether the file could be read. It looks at no environment, argument or secret.
func (v *viewer) readCompose(file string) bool {
	text := v.read(file)
	doc, err := manifest.ParseYAML(text)
	if err != nil || text == "" {
		return false
	}
	project := literal(doc.Text("name"))
	if folder := path.Dir(file); project == "" && folder != "." {
		project = path.Base(folder)
	}
	for _, entry := range doc.Get("include").All() {
		for _, target := range append(entry.Get("path").Strings(), entry.Value) {
			v.refer("include", literal(target), literal(target), file, entry.Line)
		}
	}
	for _, service := range doc.Get("services").All() {
		v.readService(file, service)
	}
	for _, kind := range []string{"network", "volume"} {
		for _, entry := range doc.Get(kind + "s").All() {
			resource := abi.Resource{
				Kind:     kind,
				Name:     cmp.Or(entry.Text("name"), entry.Text("external", "name")),
				Evidence: at(file, entry.Line),
			}
			if resource.Name == "" {
				resource.Name, resource.Scoped, resource.Project = entry.Key,
					!strings.EqualFold(entry.Text("external"), "true"), project
			}
			v.use(resource)
		}
	}
	if services := doc.Get("services"); services != nil && doc.Get("networks", "default") == nil {
		v.use(abi.Resource{Kind: "network", Name: "default", Scoped: true, Project: project, Evidence: at(file, services.Line)})
	}
	return true
}

func (v *viewer) readService(file string, service *manifest.Node) {
	refer := func(kind string, node *manifest.Node) {
		if node != nil {
			v.refer(kind, service.Key, literal(node.Value), file, node.Line)
		}
	}
	build := service.Get("build")
	refer("build", build)
	refer("build", build.Get("context"))
	for _, context := range build.Get("additional_contexts").All() {
		v.refer("build", service.Key, literal(context.Value[strings.Index(context.Value, "=")+1:]), file, context.Line)
	}
	refer("include", service.Get("extends", "file"))
	for _, volume := range service.Get("volumes").All() {
		source, _, _ := strings.Cut(literal(cmp.Or(volume.Value, volume.Text("source"))), ":")
		v.refer("mount", service.Key, source, file, volume.Line)
	}
	for _, port := range service.Get("ports").All() {
		number := cmp.Or(port.Value, strings.TrimPrefix(port.Text("published")+":"+port.Text("target"), ":"))
		if number = literal(number); number != "" {
			v.offer("port", number+" ("+service.Key+")", "", at(file, port.Line))
		}
	}
	if name := service.Get("container_name"); name != nil {
		v.use(abi.Resource{Kind: "container", Name: name.Value, Evidence: at(file, name.Line)})
	}
	for _, link := range service.Get("external_links").All() {
		name, _, _ := strings.Cut(literal(link.Value), ":")
		v.use(abi.Resource{Kind: "container", Name: name, Evidence: at(file, link.Line)})
	}
	switch image := imageName(service.Text("image")); {
	case image == "":
	case build == nil:
		v.need("image", image, "", file, service.Get("image").Line)
		v.use(abi.Resource{Kind: "service", Name: service.Key + " (" + image + ")", Evidence: at(file, service.Line)})
	case siblingAt(file, literal(cmp.Or(build.Value, build.Text("context")))) == "":
		v.offer("image", image, "", at(file, service.Get("image").Line))
	}
}

func (v *viewer) use(resource abi.Resource) {
	scope := "-"
	if resource.Scoped {
		scope = "in " + resource.Project
	}
	if resource.Name = literal(resource.Name); resource.Name != "" && v.first("resource", resource.Kind, scope, resource.Name) {
		v.Resources = append(v.Resources, resource)
	}
}

// imageName drops the tag and the digest.
func imageName(image string) string {
	if tag := strings.LastIndex(image, ":$"); tag > strings.LastIndex(image, "/") {
		image = image[:tag] // the name is known even if the tag is not
	}
	image, _, _ = strings.Cut(literal(image), "@")
	if tag := strings.LastIndex(image, ":"); tag > strings.LastIndex(image, "/") {
		image = image[:tag]
	}
	return image
}

// literal puts each variable's default in its place. It gives "" if one has none, since no
// environment is read.
func literal(value string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(value, "$")
		if out.WriteString(before); !found {
			return out.String()
		}
		variable, after, closed := strings.Cut(rest, "}")
		name, fallback, has := strings.Cut(variable, "-")
		if !closed || !has || !strings.HasPrefix(name, "{") ||
			strings.ContainsAny(name, "?+") || strings.Contains(fallback, "$") {
			return ""
		}
		out.WriteString(fallback)
		value = after
	}
}
