package staticsite

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// value is a piece of front matter or configuration. Scalars keep their spelling, so that a title
// such as 1.10 or a date is not reinterpreted. The zero value stands for a missing one.
type value struct {
	text string
	list []value
	keys map[string]value
	line int
	name string // of its key, as that was written
}

var keySeparators = strings.NewReplacer("_", "", "-", "", " ", "")

// foldKey makes publishDate, publish_date and PublishDate one key.
func foldKey(key string) string { return keySeparators.Replace(strings.ToLower(key)) }

func (v value) set(name string, field value) {
	field.name = name
	v.keys[foldKey(name)] = field
}

// get returns the first of the paths, such as "cover/image", that has a value.
func (v value) get(paths ...string) value {
	for _, each := range paths {
		found := v
		for key := range strings.SplitSeq(each, "/") {
			found = found.keys[foldKey(key)]
		}
		if found.text != "" || len(found.list) > 0 || len(found.keys) > 0 {
			return found
		}
	}
	return value{}
}

// str returns the first of the paths that holds text, or a list that starts with text.
func (v value) str(paths ...string) string {
	for _, each := range paths {
		if texts := v.get(each).texts(); len(texts) > 0 {
			return texts[0]
		}
	}
	return ""
}

// texts flattens a scalar, a list or nested lists.
func (v value) texts() []string {
	if v.text != "" {
		return []string{v.text}
	}
	var texts []string
	for _, item := range v.list {
		texts = append(texts, item.texts()...)
	}
	return texts
}

func (v value) isOff() bool {
	return slices.Contains([]string{"false", "no", "n", "off", "0"}, strings.ToLower(v.text))
}

// isOn takes any spelling that is not a no as a yes, so that a misspelt "draft" publishes nothing.
func (v value) isOn() bool { return v.text != "" && !v.isOff() }

// over returns the table with the keys that it lacks taken from defaults.
func (v value) over(defaults value) value {
	if len(defaults.keys) == 0 {
		return v
	}
	merged := maps.Clone(defaults.keys)
	maps.Copy(merged, v.keys)
	return value{keys: merged}
}

// anchors holds the values that YAML aliases may refer to.
type anchors map[*yaml.Node]value

func (a anchors) fromYAML(node *yaml.Node, linesBefore int) value {
	v := value{line: node.Line + linesBefore}
	switch node.Kind {
	case yaml.DocumentNode:
		return a.fromYAML(node.Content[0], linesBefore)
	case yaml.AliasNode:
		return a[node.Alias]
	case yaml.ScalarNode:
		if node.Tag != "!!null" {
			v.text = strings.TrimSpace(node.Value)
		}
	case yaml.SequenceNode:
		for _, item := range node.Content {
			// Lists of aliases to lists would grow exponentially when flattened.
			if item.Kind != yaml.AliasNode || item.Alias.Kind != yaml.SequenceNode {
				v.list = append(v.list, a.fromYAML(item, linesBefore))
			}
		}
	case yaml.MappingNode:
		v.keys = map[string]value{}
		for pair := range slices.Chunk(node.Content, 2) {
			v.set(pair[0].Value, a.fromYAML(pair[1], linesBefore))
		}
		if merged := v.keys["<<"]; len(merged.keys) > 0 {
			v.keys = v.over(merged).keys
		}
	}
	if node.Anchor != "" {
		a[node] = v
	}
	return v
}

func fromTOML(decoded any) (v value) {
	switch decoded := decoded.(type) {
	case map[string]any:
		v.keys = map[string]value{}
		for _, key := range slices.Sorted(maps.Keys(decoded)) {
			v.set(key, fromTOML(decoded[key]))
		}
	case []any:
		for _, item := range decoded {
			v.list = append(v.list, fromTOML(item))
		}
	case time.Time:
		v.text = decoded.Format(time.RFC3339)
	default:
		v.text = strings.TrimSpace(fmt.Sprint(decoded))
	}
	return v
}
