package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASizeIsReadAsPeopleWriteIt(t *testing.T) {
	t.Parallel()
	for typed, megabytes := range map[string]byteSize{
		"500": 500, "500MB": 500, "500 mib\t": 500, "500m": 500, "1.5GB": 1536, "0": 0, "-1": 0, "10KB": 0, "524288000": 0,
	} {
		var size byteSize
		assert.Equal(t, megabytes == 0, size.UnmarshalText([]byte(typed)) != nil, typed)
		assert.Equal(t, megabytes<<20, size, typed)
	}
}
