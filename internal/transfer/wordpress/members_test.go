package wordpress_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/internal/transfer/sourcetest"
	"example.com/redink/internal/transfer/wordpress"
)

func publicItem(id int, kind, title, more string) string {
	return fmt.Sprintf(`<item><title>%s</title><link>https://old.example/%[1]s/</link><post_id>%d</post_id>
<post_type>%s</post_type><status>publish</status>%s</item>`, title, id, kind, more)
}

func field(key, value string) string {
	return "<postmeta><meta_key>" + key + "</meta_key><meta_value><![CDATA[" + value + "]]></meta_value></postmeta>"
}

func memberPressRule(kind, content, more string) string {
	return publicItem(90, "memberpressrule", "Rule",
		field("_mepr_rules_type", kind)+field("_mepr_rules_content", content)+more)
}

// membersBlog reads two posts and three pages with more items, and returns the titles of the drafts.
func membersBlog(t *testing.T, hasOtherParts bool, more ...string) (drafts string, warnings []source.Note) {
	t.Helper()
	text := `<rss><channel><wxr_version>1.2</wxr_version>
<category><term_id>5</term_id><category_nicename>paid</category_nicename></category>
<tag><term_id>6</term_id><tag_slug>gold</tag_slug></tag>` +
		publicItem(1, "post", "a", `<category domain="category" nicename="paid">Paid</category>`) +
		publicItem(2, "post", "b", `<category domain="post_tag" nicename="gold">Gold</category>`) +
		publicItem(3, "page", "top", "") + publicItem(4, "page", "child", "<post_parent>3</post_parent>") +
		publicItem(7, "page", "grandchild", "<post_parent>4</post_parent>") + strings.Join(more, "") + "</channel></rss>"
	var found sourcetest.Recorder
	in := source.Input{FS: fstest.MapFS{"a.xml": {Data: []byte(text)}}, File: "a.xml", Zone: time.UTC,
		HasOtherParts: hasOtherParts}
	require.NoError(t, wordpress.Read(t.Context(), in, &found))
	for _, post := range found.Posts {
		if post.Status != blog.Published {
			assert.NotEmpty(t, post.Notes)
			drafts += " " + post.Title
		}
	}
	return strings.TrimSpace(drafts), found.Warnings
}

func TestMemberPressRulesMakeDraftsOfWhatTheyCover(t *testing.T) {
	const everything = "a b top child grandchild"
	isPattern := field("_is_mepr_rules_content_regexp", "1")
	for _, rule := range [][4]string{
		{"single_post", "2", "", "b"}, {"single_page", "3", "", "top"}, {"parent_page", "3", "", "child grandchild"},
		{"all", "2, 4", "", "a top grandchild"}, {"all_posts", "", "", "a b"}, {"all_pages", "3", "", "child grandchild"},
		{"category", "5", "", "a"}, {"category", "paid", "", "a"}, {"tag", "6", "", "b"}, {"tag", "other", "", ""},
		{"all_tax_post_tag", "6", "", "b"}, {"tax_category||cpt_page", "5", "", ""}, {"category", "99", "", "a"},
		{"custom", "/chi", "", "child"}, {"custom", "child/$", isPattern, "child grandchild"},
		{"custom", "(?!x)", isPattern, everything}, {"future_kind", "1", "", everything}, {"", "", "", everything},
		{"partial", "", "", ""}, {"all_mpcs-course", "", "", ""},
	} {
		drafts, warnings := membersBlog(t, false, memberPressRule(rule[0], rule[1], rule[2]))
		assert.Equal(t, rule[3], drafts, rule)
		assert.Empty(t, warnings, rule)
	}
}

func TestAPluginWhoseRulesAreElsewhereIsAWarning(t *testing.T) {
	content := func(text string) string { return `<encoded xmlns="content">` + text + "</encoded>" }
	for item, plugin := range map[string]string{
		publicItem(8, "memberpressproduct", "Gold", ""):                         "MemberPress",
		publicItem(8, "page", "Join", content("[pmpro_levels]")):                "Paid Memberships Pro",
		publicItem(8, "post", "c", field("_wc_memberships_force_public", "no")): "WooCommerce Memberships",
	} {
		_, warnings := membersBlog(t, false, item)
		assert.Equal(t, []source.Note{source.Say("wordpress.membershipPlugin", "Name", plugin)}, warnings)
	}
	_, warnings := membersBlog(t, true, memberPressRule("single_post", "2", ""))
	assert.Len(t, warnings, 1, "the rule may cover a post in another file")
	_, warnings = membersBlog(t, false, publicItem(8, "post", "Review", content("Type [pmpro_levels]")))
	assert.Empty(t, warnings)
}

func TestOtherPluginsLocksMakeDrafts(t *testing.T) {
	content := func(text string) string { return `<encoded xmlns="content">` + text + "</encoded>" }
	for more, want := range map[string]string{
		field("um_content_restriction", `a:1:{s:26:"_um_custom_access_settings";b:1;}`): "c below",
		field("um_content_restriction", `a:1:{s:26:"_um_custom_access_settings";b:0;}`): "",
		field("_members_access_role", "editor"):                                         "c below",
		field("_theme_members_only", "yes"):                                             "c below",
		field("_edit_lock", "1600000000:1"):                                             "",
		content(`[sociallocker]a[/sociallocker]`):                                       "c",
		content(`[box password="x"]a[/box]`):                                            "c",
		content(`[block]a[/block] [password]`):                                          "",
	} {
		drafts, _ := membersBlog(t, false, publicItem(8, "page", "c", more),
			publicItem(9, "page", "below", "<post_parent>8</post_parent>"))
		assert.Equal(t, want, drafts, more)
	}
}

func TestPaidAndDisabledPartsMakeDrafts(t *testing.T) {
	content := func(text string) string { return `<encoded xmlns="content"><![CDATA[` + text + "]]></encoded>" }
	for want, list := range map[string][]string{
		"c": {
			content("[wppay]a[/wppay]"), content("[payshow]a[/payshow]"), content("[pay2read]a[/pay2read]"),
			content("[vip_only]a[/vip_only]"), content(`<!-- wp:codoc/codoc-block {"price":100} /-->a`),
			content(`[vc_row_inner el_id="a" disable_element="yes"]a[/vc_row_inner]`),
			content(`[et_pb_image src="a.jpg" disabled="on" /]`), content(`[et_pb_row disabled_on="on|on|on"]a[/et_pb_row]`),
			field("wppb-content-restrict-user-status", "loggedin"), field("wppb-content-restrict-user-role", "editor"),
			field("_ca_level", "12"), field("theme_post_password", "tea"),
		},
		"": {
			content("[paypal]a[/paypal]"), content(`[vc_row disable_element=""]a[/vc_row]`),
			content(`[et_pb_row disabled="off" disabled_on="on|off|off"]a[/et_pb_row]`),
			field("wppb-content-restrict-type", "message"), field("theme_post_password", ""),
		},
	} {
		for _, more := range list {
			drafts, _ := membersBlog(t, false, publicItem(8, "post", "c", more))
			assert.Equal(t, want, drafts, more)
		}
	}
}
