package blog

// BucketFault says why a bucket cannot be used, in a form that can be stored and then told in any language.
type BucketFault struct {
	Message string `json:"message"` // a key of the message catalogue
	Bucket  string `json:"bucket"`
	Server  string `json:"server"`
	Detail  string `json:"detail,omitempty"`
}

// Args are those of the message.
func (f BucketFault) Args() []any {
	return []any{"Bucket", f.Bucket, "Server", f.Server, "Detail", f.Detail}
}

// In words the fault with a catalogue's T.
func (f BucketFault) In(translate func(key string, args ...any) string) string {
	return translate(f.Message, f.Args()...)
}
