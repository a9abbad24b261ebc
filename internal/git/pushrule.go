package git

import (
	"context"
	"strings"
)

// PushLimit is a reason why a plain `git push` would not send a branch to the
// branch of the same name on the push remote.
type PushLimit int

const (
	// NoLimit means that it would, or would once the branch has an upstream.
	NoLimit PushLimit = iota
	// UnknownRemote means that the configuration chooses a remote that does not exist.
	UnknownRemote
	// FollowsOther means that the branch's upstream has another name, as after
	// `git switch -c fix upstream/main`. With several remotes, that upstream does
	// not show which one the user pushes to.
	FollowsOther
	// OtherRefspec means that remote.NAME.push sends the branch elsewhere, or nowhere.
	OtherRefspec
	// PushNothing means that push.default refuses: it is "nothing", or it is
	// "upstream" and the push remote is not the upstream's.
	PushNothing
	// OnlyExisting means that push.default is "matching", which creates no branch.
	OnlyExisting
)

// PushRule is what git's configuration says about pushing one branch.
type PushRule struct {
	Limit PushLimit
	// Chosen is the remote that the configuration names for the branch, or "".
	Chosen string
	// Upstream is the branch that it follows, such as "upstream/main", or "".
	Upstream string
	// Remotes lists the repository's remotes.
	Remotes []string
}

// PushRule applies git's rules for pushRemote, pushDefault, push refspecs and
// push.default to a branch.
func (r *Repo) PushRule(ctx context.Context, branch string) (PushRule, error) {
	c, err := r.Config(ctx)
	if err != nil {
		return PushRule{}, err
	}
	follows := c.Get("branch." + branch + ".remote")
	merge := strings.TrimPrefix(c.Get("branch."+branch+".merge"), headsPrefix)
	explicit := c.explicitPushRemote(branch)
	rule := PushRule{Chosen: explicit, Remotes: c.remoteNames()}
	if explicit == "" {
		rule.Chosen = follows
	}
	if merge != "" {
		rule.Upstream = strings.TrimPrefix(hideCredentials(follows)+"/"+merge, thisRepository+"/")
	}
	var refspecs []string
	if remote := c.pushRemote(branch); remote != nil {
		refspecs = c.all("remote." + remote.target + ".push")
	}

	mode := c.Get("push.default")
	triangular := explicit != "" && follows != "" && explicit != follows
	followsOtherName := merge != "" && merge != branch
	remoteInDoubt := explicit == "" && len(rule.Remotes) > 1
	switch {
	case rule.Chosen == thisRepository:
		rule.Limit = FollowsOther
	case rule.Chosen != "" && !c.isRemote(rule.Chosen):
		rule.Limit = UnknownRemote
	case len(refspecs) > 0:
		if !refspecsSend(refspecs, branch) {
			rule.Limit = OtherRefspec
		}
	case followsOtherName && remoteInDoubt && mode != "current":
		rule.Limit = FollowsOther
	case triangular && (mode == "upstream" || mode == "tracking"), mode == "nothing":
		rule.Limit = PushNothing
	case mode == "matching":
		rule.Limit = OnlyExisting
	}
	return rule, nil
}

// thisRepository is git's name for the remote of a branch that follows a local one.
const thisRepository = "."

// refspecsSend reports whether one of a remote's push refspecs sends a branch to the
// branch of the same name, and no negative one ("^refs/heads/wip") excludes it.
func refspecsSend(refspecs []string, branch string) (sends bool) {
	for _, refspec := range refspecs {
		pattern, negative := strings.CutPrefix(refspec, "^")
		if !sendsToSameName(pattern, branch) {
			continue
		}
		if negative {
			return false
		}
		sends = true
	}
	return sends
}

// sendsToSameName reports whether a push refspec sends a branch to the remote's
// branch of the same name.
func sendsToSameName(refspec, branch string) bool {
	source, target, mapped := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
	source, target = strings.TrimPrefix(source, headsPrefix), strings.TrimPrefix(target, headsPrefix)
	if source == "HEAD" {
		source = branch
	}
	if mapped && source != target {
		return false
	}
	prefix, suffix, pattern := strings.Cut(strings.TrimPrefix(source, "refs/"), "*")
	if pattern {
		return strings.HasPrefix(branch, prefix) && strings.HasSuffix(branch, suffix)
	}
	return source == branch || source == ""
}
