package source

import (
	"encoding/json"
	"fmt"
)

// MarshalJSON writes a list: the key, then the names and values. A value is text, or another note.
func (n Note) MarshalJSON() ([]byte, error) {
	list := []any{n.Message}
	for _, arg := range n.Args {
		if _, isNote := arg.(Note); !isNote {
			arg = fmt.Sprint(arg)
		}
		list = append(list, arg)
	}
	return json.Marshal(list)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (n *Note) UnmarshalJSON(data []byte) error {
	var list []any
	err := json.Unmarshal(data, &list)
	*n = noteFrom(list)
	return err
}

func noteFrom(list []any) Note {
	if len(list) == 0 {
		return Note{}
	}
	for i, arg := range list {
		if inner, isNote := arg.([]any); isNote {
			list[i] = noteFrom(inner)
		}
	}
	return Say(fmt.Sprint(list[0]), list[1:]...)
}
