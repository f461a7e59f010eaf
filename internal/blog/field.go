package blog

import (
	"cmp"
	"iter"
	"reflect"
	"slices"
	"strconv"
)

// Field is a tagged field of an Article or its Options. Setting its Value sets the struct's.
type Field struct {
	Name, Label string
	Value       reflect.Value
	Limit       int64 // characters of a text, or the highest value of a number
	index       []int
}

var articleFields, optionFields = declaredIn[Article](), declaredIn[Options]()

func declaredIn[T any]() (fields []Field) {
	for _, f := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if name := cmp.Or(f.Tag.Get("redis"), f.Tag.Get("json")); name != "" {
			limit, _ := strconv.ParseInt(f.Tag.Get("limit"), 10, 64) // without one, a text must stay empty
			fields = append(fields, Field{Name: name, Label: f.Tag.Get("label"), Limit: limit, index: f.Index})
		}
	}
	return fields
}

func bind(declared []Field, to any) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		owner := reflect.ValueOf(to).Elem()
		for _, field := range declared {
			if field.Value = owner.FieldByIndex(field.index); !yield(field) {
				return
			}
		}
	}
}

// TaggedFields yields the article's tagged fields, its options among them.
func (a *Article) TaggedFields() iter.Seq[Field] { return bind(articleFields, a) }

// List lists the options in the order of their declaration.
func (o *Options) List() []Field { return slices.Collect(bind(optionFields, o)) }

// IsSwitch reports a field that is on or off.
func (f Field) IsSwitch() bool { return f.Value.Kind() == reflect.Bool }

// IsNumber reports a whole number, whose 0 means none.
func (f Field) IsNumber() bool { return f.Value.CanInt() }

// IsText reports a line of text.
func (f Field) IsText() bool { return f.Value.Kind() == reflect.String }

// Clean gives each text its stored spelling, and returns the problem of the first that has one.
func (o *Options) Clean() (problem error) {
	var ofLanguage, ofAccess error
	o.Lang, ofLanguage = ParseLanguage("lang", o.Lang)
	o.Access, ofAccess = ParseAccess(string(o.Access))
	problem = cmp.Or(ofLanguage, ofAccess)
	for _, option := range o.List() {
		switch {
		case option.IsText():
			clean, err := OptionalLine(option.Name, option.Value.String(), int(option.Limit))
			option.Value.SetString(clean)
			problem = cmp.Or(problem, err)
		case option.IsNumber() && problem == nil && (option.Value.Int() < 0 || option.Value.Int() > option.Limit):
			problem = InvalidField(option.Name, "invalid.notNumber", "Least", 0, "Most", option.Limit)
		}
	}
	return problem
}
