package foreign

import "regexp"

var lockName = regexp.MustCompile(`(?i)passw|passphrase|passcode|encrypt|staticrypt|pagecrypt|protected|restricted|` +
	`paywall|locker|(?:member|subscriber|patron)s?[_-]?only|logged[_-]?in|加密|密码|密碼|パスワード|` +
	`(?:^|[_./-])(?:lock|locked|pwd|crypt|protect|restrict|private|secret|premium|paid)(?:$|[_./-])`)

// NamesALock reports whether a shortcode or a setting sounds like one that keeps text from readers.
// Plugins are too many to list, and a wrong guess costs only a draft.
func NamesALock(name string) bool { return lockName.MatchString(name) }
