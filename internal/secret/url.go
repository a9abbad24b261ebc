package secret

import "strings"

// inAddress matches a secret in a URL or connection string, from the word text[start:end].
func inAddress(text string, start, end int) (match, bool) {
	word, rest := text[start:end], text[end:]
	switch {
	case strings.HasPrefix(rest, "://"):
		if m, ok := userinfo(text, word, end+len("://")); ok {
			return m, true
		}
		return webhook(text, end+len("://"))
	case word == "hooks" && strings.HasPrefix(rest, ".slack.com/"): // typed without its scheme
		return webhook(text, start)
	case strings.HasPrefix(rest, "="):
		return parameter(text, start, end)
	case word == "tcp" && strings.HasPrefix(rest, "(") && endsWithAny(text[:start], "@"):
		return driverPassword(text, start-1)
	case word == "thin" && strings.HasSuffix(text[:start], "oracle:"):
		if found := oracleLogin(valueAt(text, end)); found != nil {
			return found[0].match(ruleURLPassword), true
		}
	case word == "5432" && endsWithAny(text[:start], ":"):
		return pgpassPassword(text, end)
	}
	return match{}, false
}

// userinfo matches the password, or a token in place of the user, in the URL
// whose authority begins at text[at].
func userinfo(text, scheme string, at int) (match, bool) {
	authority := leading(text[at:], func(c byte) bool { return inValue(c) && c != '/' })
	info := authority[:max(strings.LastIndexByte(authority, '@'), 0)]
	if longer := userinfoWithSlash(urlAt(text, at), scheme); len(longer) > len(info) {
		info = longer
	}
	user, password, _ := strings.Cut(info, ":")
	if opaque(user) && (password == "" || password == "x-oauth-basic") {
		return match{at, at + len(user), "url-token"}, true
	}
	end := at + len(info)
	return match{end - len(password), end, ruleURLPassword}, password != user && !placeholder(password)
}

// urlAt returns the rest of a URL, short of any other URL that it holds.
func urlAt(text string, at int) string {
	url, _, _ := strings.Cut(window(text, at, maxValue), "://")
	return leading(url, inValue)
}

// userinfoWithSlash returns "user:pass/word" from the start of url, or nothing
// if the slash begins a path, as in "localhost:3000/@me".
func userinfoWithSlash(url, scheme string) string {
	head, tail, _ := strings.Cut(url, "/")
	user, first, hasColon := strings.Cut(head, ":")
	at := strings.IndexByte(tail, '@')
	if !hasColon || at < 0 || strings.ContainsAny(user, "[\\") {
		return ""
	}
	info, host := url[:len(head)+1+at], tail[at+1:]
	if !startsHost(host) {
		return ""
	}
	port := all(first, isDigit) || placeholder(first) || strings.EqualFold(first, "port")
	if !port && !strings.Contains(head, "@") {
		return info
	}
	// This reads as a host and a path too. Only a database's URL rarely has an @ there.
	const databases wordList = "postgres postgresql mysql mariadb mongodb srv redis rediss amqp amqps mssql sqlserver"
	if databases.has(scheme) && !strings.ContainsAny(tail[:at], "?,") {
		return info
	}
	return ""
}

// startsHost tells what follows the @ after a password from an image's digest.
func startsHost(s string) bool {
	named := leading(s, isAlnum) != "" || strings.HasPrefix(s, "$")
	return named && !strings.HasPrefix(s, "sha256:")
}

// webhook matches the secret part of a URL that lets its holder post, whose
// host begins at text[at].
func webhook(text string, at int) (match, bool) {
	url := strings.TrimRight(leading(urlAt(text, at), func(c byte) bool { return inToken(c) || c == '@' }), ".")
	for _, before := range [...]string{
		"discord.com/api/webhooks/", "discordapp.com/api/webhooks/", "hooks.slack.com/", ".webhook.office.com/",
		"outlook.office.com/webhook/", "hooks.zapier.com/hooks/", "maker.ifttt.com/", "hc-ping.com/", "/bot/v2/hook/",
		"api.netlify.com/build_hooks/", "api.vercel.com/v1/integrations/deploy/", "/deploy_hooks/", "events.pagerduty.com/integration/",
		".infura.io/v3/", ".alchemy.com/v2/",
	} {
		_, path, found := strings.Cut(url, before)
		if !found {
			continue
		}
		for segment := range strings.SplitSeq(path, "/") {
			if machineMade(strings.ReplaceAll(segment, "@", "")) && !all(segment, isDigit) {
				return match{at + len(url) - len(path), at + len(url), "webhook-url"}, true
			}
		}
	}
	return match{}, false
}

// parameter matches the signature of a signed URL, or a well-known session
// cookie, whose name ends in the word text[start:end].
func parameter(text string, start, end int) (match, bool) {
	const (
		signatures wordList = "sig signature x-amz-signature x-goog-signature oauth_signature code jwt sas"
		sessions   wordList = "sessionid PHPSESSID JSESSIONID connect.sid ASP.NET_SessionId laravel_session"
	)
	name := trailing(windowBefore(text, end, maxName), func(c byte) bool { return isNameByte(c) || c == '.' })
	inQuery := endsWithAny(text[:end-len(name)], "?&;")
	railsSession := strings.HasPrefix(name, "_") && text[start:end] == "session"
	var rule ruleName
	switch {
	case signatures.hasFold(name) && (inQuery || name == "sig"):
		rule = "url-signature"
	case sessions.has(name) || railsSession:
		rule = ruleSessionCookie
	default:
		return match{}, false
	}
	v := tokenAt(text, end+1)
	return v.match(rule), keyLike(v.text)
}

// driverPassword matches the password in "user:password@tcp(host)", whose @ is text[at].
func driverPassword(text string, at int) (match, bool) {
	info := trailing(windowBefore(text, at, maxExamined), inValue)
	user, password, _ := strings.Cut(info, ":")
	isURL := strings.HasPrefix(password, "//")
	return match{at - len(password), at, ruleURLPassword}, password != user && !isStandIn(password) && !isURL
}

// pgpassPassword matches the end of "host:5432:database:user:password", after the port.
func pgpassPassword(text string, at int) (match, bool) {
	line := valueAt(text, at)
	fields := strings.SplitN(line.text, ":", 4)
	if len(fields) < 4 || fields[0] != "" {
		return match{}, false
	}
	return match{line.end() - len(fields[3]), line.end(), rulePassword}, realSecret(fields[3]) && !all(fields[2], isHex)
}
