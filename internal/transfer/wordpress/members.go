package wordpress

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

const memberPress = "MemberPress"

var (
	// membershipMeta is where the common membership plugins mark a post as restricted.
	membershipMeta = foreign.Set(`_jetpack_newsletter_access _members_access_role _is_paid rcp_access_level
		rcp_subscription_level rcp_user_level _wpmem_block _wpmem_products s2member_ccaps_req patreon-level groups-read
		_memberful_restricted pms-content-restrict-user-status pms-content-restrict-subscription-plan arm_access_plan
		wp_protect_password_multiple_passwords _issuem_leaky_paywall_visibility _ca_level memberful_acl wppay_type`)
	// lockMeta names the fields in which any plugin keeps a password, or says who may read.
	lockMeta  = regexp.MustCompile(`(?i)passwords?$|restrict.*[_-](?:user[_-]status|roles?|levels?|plans?)$`)
	openToAll = foreign.Set("0 no false everybody all none default a:0:{}")
	switchOn  = foreign.Set("1 yes true on")
	// ultimateMember finds that plugin's switch in the settings that PHP serialized.
	ultimateMember = regexp.MustCompile(`"_um_custom_access_settings";(?:[bi]:1|s:1:"1")`)

	// membershipPlugins keep rules outside the posts that they cover. Each is known by the names that it gives
	// to types of posts, to their fields, and to the shortcodes and blocks on its own pages.
	membershipPlugins = map[string]*regexp.Regexp{
		memberPress:                 regexp.MustCompile(`^(?:memberpress|_?mepr[_-])`),
		"Paid Memberships Pro":      regexp.MustCompile(`^_?pmpro[_/]`),
		"WooCommerce Memberships":   regexp.MustCompile(`^(?:wc_membership_plan|wc_user_membership|_wc_memberships_)`),
		"Restrict Content":          regexp.MustCompile(`^(?:rcp_|restrict-content-pro/)`),
		"s2Member":                  regexp.MustCompile(`^s2member`),
		"Ultimate Member":           regexp.MustCompile(`^(?:um_form|um_content_restriction|ultimatemember)`),
		"Simple Membership":         regexp.MustCompile(`^swpm_`),
		"WishList Member":           regexp.MustCompile(`^(?:_?wlm_|wishlistmember)`),
		"Paid Member Subscriptions": regexp.MustCompile(`^pms-`),
		"WP-Members":                regexp.MustCompile(`^_?wpmem_`),
		"Content Control":           regexp.MustCompile(`^cc_restriction$`),
		"Restrict User Access":      regexp.MustCompile(`^(?:restriction|_ca_level)$`),
		"ARMember":                  regexp.MustCompile(`^arm_(?:access|form|setup|membership)`),
		"MemberMouse":               regexp.MustCompile(`^mm_(?:form|member_|access_)`),
		"Memberful":                 regexp.MustCompile(`^_?memberful`),
		"Leaky Paywall":             regexp.MustCompile(`leaky_paywall`),
		"Membership 2":              regexp.MustCompile(`^ms_membership$`),
		"Profile Builder":           regexp.MustCompile(`^wppb-(?:content-)?restrict`),
		"SureMembers":               regexp.MustCompile(`^suremembers`),
	}
	codeOrBlockName = regexp.MustCompile(`(?:\[|<!-- wp:)([a-zA-Z][\w/-]*)`)
)

// membership is what an export tells of who could read what.
type membership struct {
	names   map[string]bool // of types, fields, shortcodes and blocks
	rules   []rule
	parents map[word]word
	marked  map[word]bool // restricted by a field of their own
}

func (m *membership) gather(it *item) {
	m.names[string(it.Type)] = true
	for _, field := range it.Meta {
		m.names[string(field.Key)] = true
	}
	if it.Type == "page" { // a post may only be about the plugin
		for _, match := range codeOrBlockName.FindAllStringSubmatch(it.content(), -1) {
			m.names[strings.ToLower(match[1])] = true
		}
		m.parents[it.ID], m.marked[it.ID] = it.Parent, it.ID != "" && it.isMarked()
	}
	if it.Type == "memberpressrule" && it.Status != "trash" && it.Status != "auto-draft" {
		m.rules = append(m.rules, ruleOf(it))
	}
}

func (it *item) isMarked() bool {
	return slices.ContainsFunc(it.Meta, func(m meta) bool {
		key, value := string(m.Key), strings.ToLower(strings.TrimSpace(m.Value))
		isNarrow := value != "" && !openToAll[value]
		return isNarrow && (membershipMeta[key] || lockMeta.MatchString(key)) ||
			switchOn[value] && foreign.NamesALock(key) ||
			key == "um_content_restriction" && ultimateMember.MatchString(value)
	})
}

// ancestors are the pages above an item.
func (m *membership) ancestors(it *item) (ids []word) {
	for id := it.Parent; id != "" && id != "0" && len(ids) < maxPageDepth; id = m.parents[id] {
		ids = append(ids, id)
	}
	return ids
}

const maxPageDepth = 100

// isRestricted reports whether a field of the item restricts it, or one of a page above, which some plugins hand down.
func (m *membership) isRestricted(it *item) bool {
	return it.isMarked() || slices.ContainsFunc(m.ancestors(it), func(id word) bool { return m.marked[id] })
}

// warn names the plugins that may have restricted posts by rules that are not in this file.
func (m *membership) warn(sink source.Sink, hasOtherParts bool) {
	names := slices.Collect(maps.Keys(m.names))
	for _, plugin := range slices.Sorted(maps.Keys(membershipPlugins)) {
		isRead := plugin == memberPress && len(m.rules) > 0 && !hasOtherParts
		if !isRead && slices.ContainsFunc(names, membershipPlugins[plugin].MatchString) {
			sink.Warn(source.Say("wordpress.membershipPlugin", "Name", plugin))
		}
	}
}
