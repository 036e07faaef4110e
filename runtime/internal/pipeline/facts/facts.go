// Package facts is what a step knows, and evaluates a policy's expressions and templates on it.
//
// A policy sees facts under their JSON names, as plain data: it can reach no Go method.
package facts

import (
	"example.com/runner/runtime/internal/agent/proposal"
	"example.com/runner/wasm/abi"
)

// Facts start as the run's inputs. Each step adds its results for the steps that follow it.
type Facts struct {
	// Command is the command that runs: apply, map, check or update.
	Command string `json:"command"`
	Project string `json:"project"`
	Team    string `json:"team"`
	// Teams are all those whose files apply, whether named, remembered or chosen by their paths.
	Teams   []string `json:"teams"`
	Request string   `json:"request"`
	Scope   string   `json:"scope"`
	// ProjectType is the user's word if there is one, else the scan's.
	ProjectType string `json:"projectType"`
	Today       string `json:"today"`
	// Memory is the folder of the map and the topology.
	Memory string `json:"memory"`

	Scan   abi.Scan `json:"scan"`
	Intent Intent   `json:"intent"`
	Map    abi.Map  `json:"map"`
	// Claims are the map's modules and commands, by which a check knows that it is out of date.
	Claims []string  `json:"claims"`
	Work   Work      `json:"work"`
	Plan   Plan      `json:"plan"`
	Graph  abi.Graph `json:"graph"`

	Neighbors Neighbors         `json:"neighbors"`
	Topology  Topology          `json:"topology"`
	Proposal  proposal.Proposal `json:"proposal"`
	Model     Model             `json:"model"`

	// Estimate is the pre-flight's, and Consent is set if the user has given a new answer on neighbours.
	Estimate Estimate `json:"-"`
	Consent  *Consent `json:"-"`
	// Replanned are the changes that this run made to the plan.
	Replanned []Change `json:"-"`

	// Outputs is the policy's table of paths, which templates reach through functions.
	Outputs Outputs `json:"-"`
	// Watch, if set, marks each evaluation on these facts.
	Watch func() (done func()) `json:"-"`
	// Lists, if set, spares [Facts.Data] most of its work.
	Lists *Lists `json:"-"`

	// File is set only while a check that reads one is asked.
	File File `json:"file"`
	// Excerpts is set only in the prompt of a team's role: the files that its step quotes, as Markdown.
	Excerpts string `json:"excerpts"`
}

// Neighbors is what the user allows.
type Neighbors struct {
	// Look says that the topology is to be drawn.
	Look bool `json:"look"`
	// Confirmed names the siblings that may be opened.
	Confirmed []string `json:"confirmed"`
}

// File is what a check reads.
type File struct {
	Exists bool   `json:"exists"`
	Text   string `json:"text"`
}

// Intent is the work record of a run.
type Intent struct {
	Name  string `json:"name"`
	Space string `json:"space"`
	// Dir is the record's folder within the workspace.
	Dir string `json:"dir"`
	// Created is false when a running intent was resumed.
	Created bool   `json:"created"`
	Scope   string `json:"scope"`
	Stages  int    `json:"stages"`
	Depth   string `json:"depth"`
	// TestStrategy is Minimal, Standard or Comprehensive, as Depth is.
	TestStrategy string `json:"testStrategy"`
	ProjectType  string `json:"projectType"`
	// TypeFromUser says that ProjectType is the user's word and not the scan's.
	TypeFromUser bool   `json:"typeFromUser"`
	Stage        string `json:"stage"`
	Phase        string `json:"phase"`
	Started      string `json:"started"`
}
