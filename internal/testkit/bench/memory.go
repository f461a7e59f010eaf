package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// memory is the PSS of a process and its children, in KiB. What is not anonymous is pages of files, such as the
// binary, which the kernel can drop and read again.
type memory struct{ all, anonymous int }

func (m memory) String() string {
	return fmt.Sprintf("%d MiB PSS, of which %d is anonymous", m.all>>10, m.anonymous>>10)
}

// watchMemory samples a process until the function that it returns is called for the peak.
func watchMemory(pid int) func() memory {
	stop, result := make(chan struct{}), make(chan memory)
	go func() {
		for peak := (memory{}); ; {
			select {
			case <-stop:
				result <- peak
				return
			case <-time.After(time.Second):
				now := memoryOf(strconv.Itoa(pid))
				peak = memory{max(peak.all, now.all), max(peak.anonymous, now.anonymous)}
			}
		}
	}()
	return func() memory {
		close(stop)
		return <-result
	}
}

// memoryOf reads Linux's /proc. Elsewhere, and for a process that has just ended, it gives nothing.
func memoryOf(pid string) (total memory) {
	rollup, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	for name, kib := range map[string]*int{"Pss": &total.all, "Pss_Anon": &total.anonymous} {
		if _, rest, found := strings.Cut(string(rollup), "\n"+name+":"); found {
			_, _ = fmt.Sscan(rest, kib)
		}
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			own := memoryOf(child)
			total = memory{total.all + own.all, total.anonymous + own.anonymous}
		}
	}
	return total
}
