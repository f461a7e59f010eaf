package blog

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
)

// Field is a tagged field of an Article or its Options. Setting its Value sets the struct's.
type Field struct {
	Name, Label string
	Value       reflect.Value
	limit       int // characters
	index       []int
}

var articleFields, optionFields = declaredIn[Article](), declaredIn[Options]()

func declaredIn[T any]() (fields []Field) {
	for _, f := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if name := cmp.Or(f.Tag.Get("redis"), f.Tag.Get("json")); name != "" {
			limit, _ := strconv.Atoi(f.Tag.Get("limit")) // without one, a text must stay empty
			fields = append(fields, Field{Name: name, Label: f.Tag.Get("label"), limit: limit, index: f.Index})
		}
	}
	return fields
}

func bind(declared []Field, to any) []Field {
	fields, owner := slices.Clone(declared), reflect.ValueOf(to).Elem()
	for i := range fields {
		fields[i].Value = owner.FieldByIndex(fields[i].index)
	}
	return fields
}

// TaggedFields lists the article's tagged fields, its options among them.
func (a *Article) TaggedFields() []Field { return bind(articleFields, a) }

// List lists the options in the order of their declaration.
func (o *Options) List() []Field { return bind(optionFields, o) }

// IsSwitch tells a switch from a text.
func (f Field) IsSwitch() bool { return f.Value.Kind() == reflect.Bool }

// Clean gives each text its stored spelling, and returns the problem of the first that has one.
func (o *Options) Clean() (problem error) {
	var ofLanguage, ofAccess error
	o.Lang, ofLanguage = ParseLanguage("lang", o.Lang)
	o.Access, ofAccess = ParseAccess(string(o.Access))
	problem = cmp.Or(ofLanguage, ofAccess)
	for _, option := range o.List() {
		if !option.IsSwitch() {
			clean, err := OptionalLine(option.Name, option.Value.String(), option.limit)
			option.Value.SetString(clean)
			problem = cmp.Or(problem, err)
		}
	}
	return problem
}
