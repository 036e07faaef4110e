package main

import (
	"fmt"
	"math"
	"slices"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/graph"
	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/locate/rank"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// example is the evidence of a case's best candidates, and which of them are right.
type example struct {
	repo     string
	evidence [][]float64
	right    []bool
}

// table gathers the examples for one table of weights.
type table struct {
	name     string
	weights  []int
	examples []example
}

func (t *table) add(repo string, candidates []*rank.Candidate, isRight func(*rank.Candidate) bool) {
	e := example{repo: repo}
	for _, c := range candidates {
		evidence := slices.Clone(c.Evidence[:len(t.weights)])
		for i := range evidence {
			evidence[i] *= c.Share
		}
		e.evidence, e.right = append(e.evidence, evidence), append(e.right, isRight(c))
	}
	if slices.Contains(e.right, true) {
		t.examples = append(t.examples, e)
	}
}

// fitter ranks cases in this process, with the built-in weights, and keeps their evidence.
type fitter struct {
	rules                *abi.LocateRules
	files, places, tests table
}

func newFitter() *fitter {
	r := defaults.Locate()
	return &fitter{
		r, table{name: "weights", weights: rank.FileWeights(&r.Weights)},
		table{name: "placeWeights", weights: rank.PlaceWeights(&r.PlaceWeights)},
		table{name: "testWeights", weights: rank.TestWeights(&r.TestWeights)},
	}
}

// answer ranks a case with its history and without, since one table must serve both.
func (f *fitter) answer(repo *repository, c *testCase) (*answer, error) {
	snapshot, err := repo.at(c.Commit)
	if err != nil {
		return nil, err
	}
	tree, err := walk.Walk(snapshot, nil, defaults.Limits())
	if err != nil {
		return nil, err
	}
	tables := defaults.Detect()
	project := detect.Project(tree, tables)
	files, err := source.Read(tree, project, tables, source.Wanted{Marks: &locate.Marks{
		Tests: f.rules.TestMarks, Generated: f.rules.GeneratedMarks,
	}}, snapshot)
	if err != nil {
		return nil, err
	}
	history, err := repo.history(c.Commit, f.rules.Commits)
	if err != nil {
		return nil, err
	}
	var found answer
	for _, commits := range [][]abi.Commit{nil, history} {
		r := rank.New(tree, files, graph.NewBuilder(tree, project, files), tables, f.rules, commits).Rank(c.Request)
		f.files.add(c.Repo, r.Files[:min(len(r.Files), rank.OpenedFiles)], func(x *rank.Candidate) bool {
			return slices.Contains(c.Files, x.Path)
		})
		f.tests.add(c.Repo, r.Tests[:min(len(r.Tests), rank.OpenedTests)], func(x *rank.Candidate) bool {
			return slices.Contains(c.Tests, x.Path)
		})
		if commits != nil {
			f.places.add(c.Repo, r.Places(), func(x *rank.Candidate) bool { return c.changes(x.Path, x.First, x.Last) })
		}
		found.Files, found.Pointers = r.Answer(5)
		found.chance = r.Chance()
	}
	return &found, nil
}

// propose prints each table's best weights, and how often they put a right one first
// in a repository that they were not fitted on.
func (f *fitter) propose() {
	for _, t := range []table{f.files, f.places, f.tests} {
		const folds = 4
		var repos []string
		for _, e := range t.examples {
			repos = append(repos, e.repo)
		}
		repos = slices.Compact(repos)
		var first share
		for fold := range folds {
			isOut := func(e example) bool { return slices.Index(repos, e.repo)%folds == fold }
			weights := fit(slices.DeleteFunc(slices.Clone(t.examples), isOut), len(t.weights))
			for _, e := range t.examples {
				if odds := e.odds(weights); isOut(e) {
					first.add(e.right[slices.Index(odds, slices.Max(odds))])
				}
			}
		}
		var points []int
		for _, weight := range fit(t.examples, len(t.weights)) {
			points = append(points, int(math.Round(rank.PointsPerUnit*weight)))
		}
		fmt.Printf("%s, in the order of cue/locate.cue: %v; cross-validated, first: %s\n", t.name, points, first)
	}
}

func (e *example) odds(weights []float64) []float64 {
	odds := make([]float64, len(e.right))
	for i, evidence := range e.evidence {
		for signal, weight := range weights {
			odds[i] += weight * evidence[signal]
		}
		odds[i] = math.Exp(odds[i])
	}
	return odds
}

// fit finds the weights under which a softmax over each case's candidates gives the right ones the most.
// They are drawn towards one another, since cases are few, and none is negative. A repository counts by
// the square root of its cases, so that the largest do not decide.
func fit(examples []example, signals int) []float64 {
	const steps, rate, momentum, pull, prior = 200, 1.0, 0.9, 0.004, 1.2
	cases, total := map[string]float64{}, 0.0
	for _, e := range examples {
		cases[e.repo]++
	}
	for _, e := range examples {
		total += 1 / math.Sqrt(cases[e.repo])
	}
	weights, speed := make([]float64, signals), make([]float64, signals)
	for range steps {
		slope := make([]float64, signals)
		for _, e := range examples {
			odds, all, right := e.odds(weights), 0.0, 0.0
			for i := range odds {
				if all += odds[i]; e.right[i] {
					right += odds[i]
				}
			}
			for i := range odds {
				change := -odds[i] / all
				if e.right[i] {
					change += odds[i] / right
				}
				change /= math.Sqrt(cases[e.repo]) * total
				for signal := range slope {
					slope[signal] += change * e.evidence[i][signal]
				}
			}
		}
		for signal, weight := range weights {
			speed[signal] = momentum*speed[signal] + rate*(slope[signal]-pull*(weight-prior))
			weights[signal] = max(0, weight+speed[signal])
		}
	}
	return weights
}
