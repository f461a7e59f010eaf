package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// watchMemory samples a process and its children until the function that it returns is called for the peak, in MiB.
// It reads Linux's /proc, and gives 0 elsewhere.
func watchMemory(pid int) func() float64 {
	stop, result := make(chan struct{}), make(chan float64)
	go func() {
		for peak := 0; ; {
			select {
			case <-stop:
				result <- float64(peak) / 1024
				return
			case <-time.After(time.Second):
				peak = max(peak, proportionalKiB(strconv.Itoa(pid)))
			}
		}
	}()
	return func() float64 {
		close(stop)
		return <-result
	}
}

// proportionalKiB counts a process that has just ended as nothing.
func proportionalKiB(pid string) (total int) {
	rollup, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	if _, rest, found := strings.Cut(string(rollup), "\nPss:"); found {
		_, _ = fmt.Sscan(rest, &total)
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += proportionalKiB(child)
		}
	}
	return total
}
