package verdict

import (
	"slices"
	"strings"
)

// Breach is a team's rule that a change does not meet.
type Breach struct {
	Rule    string `json:"rule"`
	Message string `json:"message"`
	// Warning says that the rule is only to be shown.
	Warning bool `json:"warning"`
	// Trailer can waive the rule, and Reason is the value that a commit gives it.
	Trailer string `json:"trailer"`
	Reason  string `json:"reason"`
}

// Blocks says whether the breach holds the change back.
func (b Breach) Blocks() bool { return !b.Warning && b.Reason == "" }

// AddBreaches lets a team's rules have their say. Only a failing test or gate goes before one that blocks.
func (v *Verdict) AddBreaches(breaches []Breach) {
	for _, b := range breaches {
		entry := Entry{Kind: "rule", Message: "The rule " + b.Rule + " does not hold: " + b.sentence() + "."}
		if b.Reason != "" {
			entry.Kind = "waiver"
			entry.Message = "The rule " + b.Rule + " is waived (" + b.sentence() + "). The reason given: " + b.Reason
		}
		v.Review = append(v.Review, entry)
	}
	v.Breaches = keep(breaches, Breach.Blocks)
	if len(v.Breaches) > 0 && v.Outcome != Broken && v.Reason != NothingDiffers {
		v.Outcome, v.Reason = Blocked, RuleBroken
	}
}

func (b Breach) sentence() string { return strings.TrimRight(strings.TrimSpace(b.Message), ".") }

func (v *Verdict) explainBreaches() Words {
	var names, ways []string
	for _, b := range v.Breaches {
		way := b.sentence()
		if b.Trailer != "" {
			way += ", or give a commit the trailer `" + b.Trailer + ": REASON`"
		}
		names, ways = append(names, b.Rule), append(ways, way)
	}
	why := "the rule " + names[0] + " does not hold"
	if len(names) > 1 {
		why = "the rules " + Few(names) + " do not hold"
	}
	return Words{why, strings.Join(slices.Compact(ways), "; ")}
}
