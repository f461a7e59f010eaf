package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARefusedImportNamesTheWayOn(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	const export = `<rss><channel><wxr_version>1.2</wxr_version><item><post_type>wc_membership_plan</post_type></item>
<item><title>Tea</title><status>publish</status></item></channel></rss>`
	require.NoError(t, os.WriteFile(filepath.Join(m.dir, "a.xml"), []byte(export), 0o600))
	assert.Regexp(t, "(?s)WooCommerce Memberships.*--drafts or --publish-anyway", m.fail("import", "a.xml"))
	assert.Contains(t, m.run("import", "a.xml", "--drafts"), "Drafts: 1")
	m.run("backup", "blog.zip")
	assert.Contains(t, m.fail("import", "blog.zip"), "redink restore")
}
