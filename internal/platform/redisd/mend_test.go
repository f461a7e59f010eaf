package redisd

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const twoWrites = `EVAL "redis.call('SET', 'title', ARGV[1]) redis.call('SET', 'body', ARGV[1]) return 1" 0 `

// history is a stopped Redis's folder, whose append-only file ends with the changes "old" and "new".
type history struct {
	dir, path      string
	content        []byte
	oldAt, savedAt int // where the two changes begin
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

// newHistory has the file rewritten first, so that it follows a snapshot. In Redis 6 the two are one file.
func newHistory(t *testing.T) history {
	h := history{dir: shortDir(t)}
	s := open(t, Borrow, h.dir)
	expect(t, s, `SET first "\xff\x00\xff"`, "+OK")
	ask(s, "BGREWRITEAOF")
	eventually(t, "the file is rewritten", func() bool {
		info := ask(s, "INFO persistence")
		return strings.Contains(info, "aof_rewrite_in_progress:0") && strings.Contains(info, "aof_rewrite_scheduled:0")
	})
	h.path = appendOnlyFile(t, h.dir)
	expect(t, s, "SET second 2", "+OK")
	h.oldAt = len(readFile(t, h.path))
	expect(t, s, twoWrites+"old", ":1")
	h.savedAt = len(readFile(t, h.path))
	expect(t, s, twoWrites+"new", ":1")
	require.NoError(t, s.Close())
	h.content = readFile(t, h.path)
	return h
}

func TestEveryCutOfAChangeLeavesTheOneBefore(t *testing.T) {
	h := newHistory(t)
	for cut := h.savedAt; cut <= len(h.content); cut++ {
		want := h.savedAt
		if cut == len(h.content) {
			want = cut
		}
		for _, zeros := range []int{0, 1, len(h.content) - cut, 2*scanBuffer + 1} {
			torn := slices.Concat(h.content[:cut], make([]byte, zeros))
			whole, err := wholeLength(bytes.NewReader(torn), int64(len(torn)))
			require.NoError(t, err, "cut at %d, with %d zeros", cut, zeros)
			require.EqualValues(t, want, whole, "cut at %d, with %d zeros", cut, zeros)
		}
	}
}

func TestATornTailIsCopiedMendedAndReported(t *testing.T) {
	h := newHistory(t)
	torn := slices.Concat(h.content[:len(h.content)-20], make([]byte, 4096))
	require.NoError(t, os.WriteFile(h.path, torn, 0o600))
	var said bytes.Buffer
	for range 2 {
		s, err := Borrow(t.Context(), h.dir, slog.New(slog.NewTextHandler(&said, nil)))
		require.NoError(t, err)
		assert.Equal(t, "old old", ask(s, "GET title")+" "+ask(s, "GET body"))
		require.NoError(t, s.Close())
	}
	copies, _ := filepath.Glob(filepath.Join(h.dir, "redis", "torn-*"))
	require.Len(t, copies, 1)
	assert.Equal(t, torn, readFile(t, copies[0]))
	assert.Equal(t, 1, strings.Count(said.String(), "mended the append-only file"))
	assert.Contains(t, said.String(), copies[0])
}

func TestDamageBeforeTheTailIsRefusedAndLeftAlone(t *testing.T) {
	h := newHistory(t)
	before, after := h.content[:h.oldAt], string(h.content[h.oldAt:])
	for name, rest := range map[string]string{
		"zeros":             string(make([]byte, 30)) + after[30:],
		"other text":        "not a command\r\n" + after,
		"a shorter word":    strings.Replace(after, "old", "o", 1),
		"an endless length": strings.Replace(after, "$3\r\nold", "$30000\r\nold", 1),
	} {
		damaged := slices.Concat(before, []byte(rest))
		require.NoError(t, os.WriteFile(h.path, damaged, 0o600))
		_, err := Borrow(t.Context(), h.dir, quiet)
		require.ErrorIs(t, err, ErrDamaged, name)
		assert.ErrorContains(t, err, fmt.Sprint("past byte ", h.oldAt), name)
		assert.Equal(t, damaged, readFile(t, h.path), name)
	}
}

func TestADamagedSnapshotIsRefused(t *testing.T) {
	h := newHistory(t)
	path := dataFiles(filepath.Join(h.dir, "redis"))[0]
	require.NoError(t, os.WriteFile(path, bytes.Replace(readFile(t, path), []byte("first"), []byte("fir5t"), 1), 0o600))
	_, err := Borrow(t.Context(), h.dir, quiet)
	require.ErrorIs(t, err, ErrDamaged)
	assert.NotContains(t, err.Error(), "--fix")
}

func TestLostDataIsNeverTakenForANewBlog(t *testing.T) {
	for name, lose := range map[string]func(dir, last string) error{
		"zeros":    func(_, last string) error { return os.WriteFile(last, make([]byte, 10_000), 0o600) },
		"file":     func(_, last string) error { return os.Remove(last) },
		"manifest": func(dir, _ string) error { return os.Remove(filepath.Join(dir, "redis", manifestPath)) },
	} {
		dir := shortDir(t)
		s := open(t, Borrow, dir)
		expect(t, s, "SET title "+strings.Repeat("x", 500), "+OK")
		require.NoError(t, s.Close())
		last := appendOnlyFile(t, dir)
		if name != "zeros" && filepath.Base(last) == singleFileName {
			continue // Redis 6 has only this file, and without it the folder is empty
		}
		require.NoError(t, lose(dir, last))
		_, err := Borrow(t.Context(), dir, quiet)
		assert.ErrorIs(t, err, ErrDamaged, name)
	}
}
