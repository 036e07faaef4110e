package dispatch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// callError is an HTTP call that failed.
type callError struct {
	cause error
	// transient is set if the same call may succeed later.
	transient bool
	// status is 0 if no answer came.
	status int
	header http.Header
	// said is the server's own message.
	said string
}

func (e *callError) Error() string { return e.cause.Error() }
func (e *callError) Unwrap() error { return e.cause }

// apiError is the "error" member of a body, from Anthropic, OpenAI or a server that imitates them.
type apiError struct {
	Message string `json:"message"`
	// Code is a string at OpenAI and a number at llama.cpp.
	Code    json.RawMessage `json:"code"`
	Details struct {
		Code string `json:"error_code"`
	} `json:"details"`
	Metadata struct {
		Type         string   `json:"error_type"`
		Reasons      []string `json:"reasons"`
		FlaggedInput string   `json:"flagged_input"`
	} `json:"metadata"`
}

func (e *apiError) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &e.Message) == nil {
		return nil
	}
	type object apiError
	return json.Unmarshal(data, (*object)(e))
}

// lastingCodes come with a status that would otherwise be retried, or blamed on the one request.
var lastingCodes = []string{
	"insufficient_quota", "model_not_found", "organization_on_hold",
	"contract_spend_limit_reached", "enforced_spend_limit_reached",
}

// isLasting reports whether a status is about the key, the account, the model or the address.
func isLasting(status int) bool {
	return status/100 == 3 || status >= http.StatusUnauthorized && status <= http.StatusMethodNotAllowed
}

// errorIn returns the error that a body tells of. A proxy's page is not JSON, and has none.
func errorIn(body []byte) *apiError {
	var nested struct {
		Error   *apiError `json:"error"`
		Message string    `json:"message"`
	}
	_ = json.Unmarshal(body, &nested) // a member of another type leaves the rest readable
	if nested.Error == nil && nested.Message != "" {
		// Older releases of vLLM put the error's members at the top.
		_ = json.Unmarshal(body, &nested.Error)
	}
	return nested.Error
}

// isFlagged reports whether OpenRouter's moderation turned this one prompt down.
func (e *apiError) isFlagged() bool {
	return len(e.Metadata.Reasons) > 0 || e.Metadata.FlaggedInput != "" ||
		e.Metadata.Type == "content_policy_violation" || e.Metadata.Type == "refusal"
}

var aboutLength = regexp.MustCompile(`(?i)max_(completion_)?tokens|context (length|window|size|limit)`)

func (e *endpoint) rejected(response *http.Response, body []byte) *callError {
	status, said := response.StatusCode, cmp.Or(errorIn(body), &apiError{})
	if code, _ := strconv.Atoi(string(said.Code)); status/100 == 2 && (code/100 == 4 || code/100 == 5) {
		status = code
	}
	if said.isFlagged() {
		return &callError{
			cause:  failure{fmt.Sprintf("%s turned this prompt down (%s)", e.base.Host, said.Message), ErrRefused},
			status: status,
		}
	}
	var advice string
	switch {
	case status/100 == 3:
		advice = "; no redirect is followed, so put the final address in " + e.urlName
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		advice = "; check " + e.keyName
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed:
		advice = "; check model= and " + e.urlName
	}
	message := fmt.Sprintf("%s answered %d (%s)%s", e.base.Host, status,
		cmp.Or(strings.TrimSpace(said.Message), http.StatusText(status), "no reason given"), advice)
	failed := &callError{cause: failure{message: message}, status: status, header: response.Header, said: said.Message}
	if status == http.StatusBadRequest && aboutLength.MatchString(said.Message) {
		failed.cause = failure{message, ErrNoRoom}
	}
	if isLasting(status) || slices.Contains(lastingCodes, cmp.Or(said.Details.Code, strings.Trim(string(said.Code), `"`))) {
		failed.cause = unusable("%s", message)
		return failed
	}
	failed.transient = response.Header.Get("X-Should-Retry") != "false" && (status >= http.StatusInternalServerError ||
		status == http.StatusRequestTimeout || status == http.StatusConflict || status == http.StatusTooManyRequests)
	return failed
}

// garbled is a success whose body is not the API's.
func (e *endpoint) garbled() error {
	return fmt.Errorf("%s answered with something other than the API's JSON; check %s", e.base.Host, e.urlName)
}
