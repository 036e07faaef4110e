package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"example.com/runner/runtime/internal/base/text"
)

// baseFromCI returns what CI is about to merge the change into, or "" outside a pull request.
// In a queue that is the entry ahead, so that a change is not proved by its neighbour's test.
func baseFromCI() (string, error) {
	if os.Getenv("GITHUB_EVENT_NAME") == "merge_group" {
		base, err := mergeGroupBase(os.Getenv("GITHUB_EVENT_PATH"))
		if err != nil {
			return "", fmt.Errorf("cannot read the merge queue's base from GITHUB_EVENT_PATH: %w; give it as base=", err)
		}
		return base, nil
	}
	// GitLab sets the first only where HEAD is a merge result, as in a train. The diff's base is too old there.
	commit := cmp.Or(os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"), os.Getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA"))
	branch := cmp.Or(os.Getenv("GITHUB_BASE_REF"), os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"))
	if commit == "" && branch != "" {
		return "origin/" + branch, nil
	}
	return commit, nil
}

func mergeGroupBase(eventFile string) (string, error) {
	data, err := os.ReadFile(eventFile)
	if err != nil {
		return "", err
	}
	var event struct {
		MergeGroup struct {
			BaseSHA string `json:"base_sha"`
		} `json:"merge_group"`
	}
	if err := text.ReadJSON(data, &event); err != nil {
		return "", err
	}
	if event.MergeGroup.BaseSHA == "" {
		return "", errors.New("the event has no merge_group.base_sha")
	}
	return event.MergeGroup.BaseSHA, nil
}
