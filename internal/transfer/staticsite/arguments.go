package staticsite

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var argument = regexp.MustCompile("(?:([\\w-]+) ?= ?)?(?:\"((?:[^\"\\\\]|\\\\.)*)\"|`([^`]*)`|'([^']*)'|(\\S+))")

// arguments are those of a tag, by position and by name. Only Hugo has a rule for names, so those of any other
// generator are in the list too, as they were written.
type arguments struct {
	list   []string
	named  map[string]string
	isBare map[string]bool // the named ones that had no quotes
}

func (t token) arguments() arguments {
	args := arguments{named: map[string]string{}, isBare: map[string]bool{}}
	for _, match := range argument.FindAllStringSubmatch(strings.TrimSuffix(t.args, " /"), -1) {
		text := strings.ReplaceAll(match[2], `\"`, `"`) + match[3] + match[4] + match[5]
		if match[1] == "" {
			args.list = append(args.list, text)
			continue
		}
		if args.named[match[1]], args.isBare[match[1]] = text, match[5] != ""; !t.isHugo {
			args.list = append(args.list, match[0])
		}
	}
	return args
}

func (a arguments) get(name string, position int) string {
	if position < len(a.list) {
		return a.list[position]
	}
	return a.named[name]
}

func (a arguments) from(position int) []string { return a.list[min(position, len(a.list)):] }

// oneOf is the first of the named arguments that is given.
func (a arguments) oneOf(names ...string) string {
	for _, name := range names {
		if a.named[name] != "" {
			return a.named[name]
		}
	}
	return ""
}

var namedArgument = regexp.MustCompile(`^[\w-]+ ?=`)

// plain are the arguments that have no name.
func (a arguments) plain() []string {
	return slices.DeleteFunc(slices.Clone(a.list), namedArgument.MatchString)
}

// values are all the arguments, without their names.
func (a arguments) values() []string {
	values := a.plain()
	for i, value := range values {
		values[i] = strings.TrimSuffix(value, ",")
	}
	for _, name := range slices.Sorted(maps.Keys(a.named)) {
		values = append(values, a.named[name])
	}
	return values
}
