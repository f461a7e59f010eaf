package redisd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// release names a server and its version. The zero value is one that is not known.
type release struct {
	isValkey     bool
	major, minor int
}

var (
	oldestUsable    = release{major: 6, minor: 2}
	firstWithFolder = release{major: 7}
)

func (r release) String() string {
	if r.isValkey {
		return fmt.Sprintf("Valkey %d.%d", r.major, r.minor)
	}
	return fmt.Sprintf("Redis %d.%d", r.major, r.minor)
}

func (r release) isKnown() bool { return r != release{} }

func (r release) isBefore(other release) bool {
	return r.isKnown() && (r.major < other.major || r.major == other.major && r.minor < other.minor)
}

// surelyReads reports whether r can load all that the writer can have stored.
func (r release) surelyReads(writer release) bool {
	return !writer.isKnown() || r.isValkey == writer.isValkey && !r.isBefore(writer)
}

var (
	// Valkey 7.2 calls itself just "Server".
	versionLine   = regexp.MustCompile(`(?i)(redis|valkey|) ?server v=(\d+)\.(\d+)`)
	snapshotStart = regexp.MustCompile(`(?s)^(?:REDIS|VALKEY)\d+.{2}(redis|valkey)-ver.(\d+)\.(\d+)`)
)

func findRelease(pattern *regexp.Regexp, text []byte) release {
	match := pattern.FindStringSubmatch(string(text))
	if match == nil {
		return release{}
	}
	major, _ := strconv.Atoi(match[2])
	minor, _ := strconv.Atoi(match[3])
	return release{isValkey: !strings.EqualFold(match[1], "redis"), major: major, minor: minor}
}

// writerOf tells which server wrote a folder. Each signs the snapshot with which its data begins,
// and the commands after that are the same for all.
func writerOf(dir string) (writer release) {
	paths := dataFiles(dir)
	if len(paths) == 0 {
		return firstWithFolder
	}
	if file, err := os.Open(paths[0]); err == nil {
		defer file.Close()
		start, _ := io.ReadAll(io.LimitReader(file, 64))
		writer = findRelease(snapshotStart, start)
	}
	// A later server moves the file of Redis 6 into its folder as it is.
	if filepath.Dir(paths[0]) != dir && writer.major < firstWithFolder.major {
		return firstWithFolder
	}
	return writer
}

// program is an installed server.
type program struct {
	path string
	release
}

var (
	programNames = []string{"redis-server", "valkey-server"}

	errNoProgram = errors.New("redis-server is not on the PATH: install the package redis-server (Debian, Ubuntu), " +
		"valkey (Fedora, Arch) or redis (Alpine, openSUSE, Homebrew), or name a running server with --redis")
)

// Executable finds redis-server, or else valkey-server, on the PATH.
func Executable() (string, error) {
	for _, name := range programNames {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errNoProgram
}

// chooseProgram prefers the kind of server that wrote the folder, since Redis and Valkey differ in their snapshots.
// Failing that, it takes one that may be able to read it.
func chooseProgram(writer release) (program, error) {
	var fallback program
	refusal := errNoProgram
	for _, name := range programNames {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		version, _ := exec.Command(path, "--version").Output() // starting it shows what is wrong with one that fails
		switch found := (program{path, findRelease(versionLine, version)}); {
		case found.isBefore(oldestUsable):
			refusal = fmt.Errorf("%s is %s, and Redink needs %s or later, or Valkey: "+
				"install one of those, or name a running server with --redis", path, found.release, oldestUsable)
		case found.surelyReads(writer):
			return found, nil
		case found.isBefore(firstWithFolder):
			refusal = found.cannotRead(writer) // it would overlook a later server's files, and start an empty blog
		default:
			fallback = cmp.Or(fallback, found)
		}
	}
	if fallback.path == "" {
		return program{}, refusal
	}
	return fallback, nil
}

func (p program) cannotRead(writer release) error {
	return fmt.Errorf("the blog's data was written by %[1]s, and %[2]s is %[3]s, which cannot read it. "+
		"Do not repair it: install %[1]s or later. To change servers after that, run redink backup, "+
		"and restore into a new --data folder", writer, p.path, p.release)
}
