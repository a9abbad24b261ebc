package secret

import (
	"slices"
	"strings"
)

// This file has the ways in which a tool's argument holds a secret. Each
// function returns the secrets that it finds.

// realSecret reports whether a value in a place that only a secret takes is a real one.
func realSecret(value string) bool {
	if len(value) < 3 || isStandIn(value) || strings.Contains(value, "$(") {
		return false
	}
	return count(value, isAlnum) > 0 && !fileName(value) && !strings.HasPrefix(value, "file:")
}

func ifRealSecret(v value) []value { return keepIf(realSecret(v.text), v) }

func keepIf(ok bool, v value) []value {
	if !ok {
		return nil
	}
	return []value{v}
}

// ifUnusual keeps a value only if it looks like a password or a key. It is for
// places that take plain settings as well as secrets.
func ifUnusual(v value) []value { return keepIf(passwordLike(v.text) || opaque(v.text), v) }

// afterUser reads "user:password", with the given separator.
func afterUser(sep string) func(value) []value {
	return func(v value) []value {
		user, password, _ := strings.Cut(v.text, sep)
		if password == "" { // an API key in place of the user
			v.text = user
			return keepIf(opaque(user), v)
		}
		return keepIf(user != password && realSecret(v.after(sep).text), v.after(sep))
	}
}

// afterCluster reads the value of a short flag that ends a cluster, as in -fsSLu.
func afterCluster(letter string, read func(value) []value) func([]value) []value {
	return func(args []value) []value {
		for i := 1; i < len(args); i++ {
			cluster, isFlag := strings.CutPrefix(args[i-1].text, "-")
			if isFlag && all(cluster, isLetter) && strings.HasSuffix(cluster, letter) {
				return read(args[i].unquoted())
			}
		}
		return nil
	}
}

// opensslPass reads OpenSSL's "pass:password".
func opensslPass(args []value) []value {
	var found []value
	for _, arg := range args {
		if v := arg.unquoted(); strings.HasPrefix(v.text, "pass:") {
			found = append(found, ifRealSecret(v.after(":"))...)
		}
	}
	return found
}

// pair reads NAME=value, in a store of secrets.
func pair(v value) []value {
	name, _, _ := strings.Cut(v.text, "=")
	content := v.after("=")
	switch {
	case startsWithAny(content.text, "@"): // a file
		return nil
	case kindOfName(name) != noLabel || name == "value":
		return keepIf(len(content.text) >= 6 && realSecret(content.text), content)
	}
	return ifUnusual(content)
}

// pairs reads each NAME=value among the operands.
func pairs(args []value) []value {
	var found []value
	for _, v := range operandsOf(args) {
		found = append(found, pair(v)...)
	}
	return found
}

// cookies reads "a=…; b=…".
func cookies(v value) []value {
	var found []value
	for cookie := range strings.SplitSeq(v.text, ";") {
		content := value{cookie, v.start, v.quote}.after("=")
		found = append(found, keepIf(machineMade(content.text), content)...)
		v.start += len(cookie) + 1
	}
	return found
}

// storedSecret reads "NAME value" or pairs, in a store of secrets.
func storedSecret(args []value) []value {
	operands := operandsOf(args)
	if len(operands) < 2 || strings.Contains(operands[0].text, "=") {
		return pairs(args)
	}
	// In "secrets set by hand" there is no name.
	name := operands[0]
	if all(name.text, isLower) && name.quote == 0 && kindOfName(name.text) == noLabel {
		return ifOpaque(operands[1])
	}
	// In "NAME --env prod" the second operand belongs to the flag.
	next := slices.IndexFunc(args, func(arg value) bool { return arg.start >= name.end() })
	if startsWithAny(args[next].text, "-") {
		return nil
	}
	v := operands[1]
	if v.quote != 0 || constantName(name.text) && passphrase(v) {
		return ifRealSecret(v)
	}
	return ifUnusual(v)
}

// setting reads "name value" or "name=value", where the name is a secret's.
func setting(args []value) []value {
	var found []value
	operands := operandsOf(args)
	for i, v := range operands {
		name, _, assigned := strings.Cut(v.text, "=")
		kind := kindOfName(name)
		var content value
		if assigned {
			content = v.after("=")
		} else if i+1 < len(operands) {
			content = operands[i+1]
		}
		switch {
		case kind == passwordLabel && !continuesSentence(content.text):
			found = append(found, ifRealSecret(content)...)
		case kind != noLabel:
			found = append(found, ifUnusual(content)...)
		}
	}
	return found
}

// operand reads the operand at an index, which counts from the end if negative.
func operand(index int, read func(value) []value) func([]value) []value {
	return func(args []value) []value {
		operands := operandsOf(args)
		i := index
		if i < 0 {
			i += len(operands)
		}
		if i < 0 || i >= len(operands) {
			return nil
		}
		if v := operands[i]; v.quote != 0 || !continuesSentence(v.text) {
			return read(v)
		}
		return nil
	}
}

// htpasswd reads the password that follows the user, which -b puts on the command line.
func htpasswd(args []value) []value {
	hasFlag := func(letter string) bool {
		return slices.ContainsFunc(args, func(v value) bool { return startsWithAny(v.text, "-") && strings.Contains(v.text, letter) })
	}
	index := 2 // after the file and the user
	if hasFlag("n") {
		index--
	}
	if hasFlag("C") { // takes the cost
		index++
	}
	if !hasFlag("b") {
		return nil
	}
	return operand(index, ifRealSecret)(args)
}

// oracleLogin reads "user/password@service".
func oracleLogin(v value) []value {
	if startsWithAny(v.text, "@/.~") || strings.Contains(v.text, "=") {
		return nil
	}
	if at := strings.LastIndexByte(v.text, '@'); at >= 0 {
		v.text = v.text[:at]
	}
	return ifRealSecret(v.after("/"))
}

// operandsOf returns the arguments that are not flags, unquoted, up to any redirection.
func operandsOf(args []value) []value {
	const redirections wordList = "< > >> 2> 2>&1"
	var operands []value
	for _, arg := range args {
		if redirections.has(arg.text) {
			break
		}
		if !startsWithAny(arg.text, "-") {
			operands = append(operands, arg.unquoted())
		}
	}
	return operands
}

func ifOpaque(v value) []value { return keepIf(opaque(v.text), v) }

// indexLogin reads the last word of "http-basic.NAME user password" and "pypi-token.NAME token".
func indexLogin(args []value) []value {
	for i, v := range operandsOf(args) {
		switch {
		case strings.HasPrefix(v.text, "http-basic."):
			return operand(i+2, ifRealSecret)(args)
		case containsAny(v.text, "-token.", "-oauth."):
			return operand(i+1, ifOpaque)(args)
		}
	}
	return nil
}
