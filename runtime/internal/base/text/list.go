package text

// NotNil makes a nil list empty, so that JSON has [] for it and not null.
func NotNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
