package main

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// byteSize is a flag in whole megabytes, written as 500, 500MB, "500 MiB" or 1.5G.
type byteSize int64

var sizeNotation = regexp.MustCompile(`^(\d{1,6}(?:\.\d+)?) *(?:([mg])(?:i?b)?)?$`)

func (s *byteSize) UnmarshalText(typed []byte) error {
	var megabytes float64
	if parts := sizeNotation.FindStringSubmatch(strings.ToLower(strings.TrimSpace(string(typed)))); parts != nil {
		megabytes, _ = strconv.ParseFloat(parts[1], 64) // the pattern has only numbers
		if parts[2] == "g" {
			megabytes *= 1024
		}
	}
	if megabytes < 1 {
		return errors.New("give at least one megabyte, as in 500MB or 2GB")
	}
	*s = byteSize(megabytes) << 20
	return nil
}
