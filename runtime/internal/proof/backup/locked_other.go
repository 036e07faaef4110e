//go:build !unix

package backup

// locked has nothing to ask: Windows refuses to replace a database that is in use.
func locked(string) bool { return false }
