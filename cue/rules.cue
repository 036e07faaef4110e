package policy

// The contribution rules that the scan finds. The brief states them already, with their evidence.
let changesCode = #"any(change.files, .role == "code")"#
let hasChangeset = #"any(change.files, .path matches "(^|/)\\.changeset/[^/]+\\.md$" && !(.path endsWith "/README.md") && .status != "deleted")"#
let newsPath = #"(?i)(^|/)\\.?(change(s|log)|news|history|release[-_]?notes|upcoming_changes)|/(news)?fragments/"#

rules: {
	"contributing-changeset": {
		when:    #"any(scan.setup.contributing, .name == "changesets" && .demanded) && \#(changesCode)"#
		that:    hasChangeset
		message: "Add a changeset, as this project demands: `changeset`, or `changeset --empty` if nothing is to be released"
		waiver:  "No-changeset"
		inBrief: false
	}
	"contributing-changeset-advised": {
		when:     #"any(scan.setup.contributing, .name == "changesets" && !.demanded) && \#(changesCode)"#
		that:     hasChangeset
		message:  "Add a changeset if this touches a published package"
		severity: "warn"
		inBrief:  false
	}
	"contributing-news": {
		when:     #"any(scan.setup.contributing, .name in ["towncrier", "reno", "changie", "changelog"]) && \#(changesCode)"#
		that:     #"any(change.files, .path matches "\#(newsPath)" && .status != "deleted")"#
		message:  "This project asks for a changelog entry or a news fragment, and none was found in the change"
		severity: "warn"
		inBrief:  false
	}
	"contributing-sign-off": {
		when:     #"any(scan.setup.contributing, .name == "dco")"#
		that:     #"all(change.commits, "Signed-off-by" in .trailers || .subject startsWith "Merge ")"#
		message:  "Sign off each commit, with `git commit -s`"
		severity: "warn"
		inBrief:  false
	}
}
