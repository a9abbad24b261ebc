package git

// HistoryFrom returns a History that reads only through the executable or,
// with goGit, prefers go-git as History does.
func (r *Repo) HistoryFrom(goGit bool) *History {
	h := r.History()
	if !goGit {
		h.sources = h.sources[1:]
	}
	return h
}

// HideCredentials masks the credentials of the URLs in a text.
var HideCredentials = hideCredentials
