package policy

// The lifecycle that a record tracks. runner carries out the initialization stages itself;
// people and agents do the rest.
stages: {
	"workspace-scaffold": {
		number: "0.1"
		name:   "Workspace Scaffold"
		phase:  "initialization"
		agent:  "orchestrator"

		purpose:  "Make the record's folders."
		doneWhen: "they exist"
	}
	"workspace-detection": {
		number: "0.2"
		name:   "Workspace Detection"
		phase:  "initialization"
		agent:  "orchestrator"

		purpose:  "Find the project's languages, frameworks and build system."
		doneWhen: "the record names them"
	}
	"state-init": {
		number: "0.3"
		name:   "State Initialization"
		phase:  "initialization"
		agent:  "orchestrator"

		purpose:  "Choose the stages that the scope runs."
		doneWhen: "the state file lists them"
	}
	"intent-capture": {
		number: "1.1"
		name:   "Intent Capture & Framing"
		phase:  "ideation"
		agent:  "aidlc-product-agent"
		produces: ["intent-statement", "stakeholder-map", "intent-capture-questions"]

		purpose:  "Say what problem the work solves, and for whom."
		doneWhen: "the people it affects agree on the problem and on how to measure success"
	}
	"market-research": {
		number:    "1.2"
		name:      "Market Research"
		phase:     "ideation"
		agent:     "aidlc-product-agent"
		skippable: true
		reads: ["intent-statement"]
		produces: ["competitive-analysis", "market-trends", "build-vs-buy", "market-research-questions"]

		purpose:  "Find out what already solves this problem."
		doneWhen: "there is a reasoned choice between building and buying"
	}
	feasibility: {
		number:    "1.3"
		name:      "Feasibility & Constraints"
		phase:     "ideation"
		agent:     "aidlc-architect-agent"
		skippable: true
		reads: ["intent-statement"]
		mayRead: ["competitive-analysis", "market-trends", "build-vs-buy"]
		produces: ["feasibility-assessment", "constraint-register", "raid-log", "feasibility-questions"]

		purpose:  "Find what could stop the work: technology, cost, law or time."
		doneWhen: "each constraint is written down, and each risk has an owner"
	}
	"scope-definition": {
		number: "1.4"
		name:   "Scope Definition"
		phase:  "ideation"
		agent:  "aidlc-product-agent"
		reads: ["intent-statement"]
		mayRead: ["feasibility-assessment", "constraint-register"]
		produces: ["scope-document", "intent-backlog", "scope-definition-questions"]

		purpose:  "Decide what the work includes, and what it leaves out."
		doneWhen: "the backlog is in order of priority, and what is left out is listed"
	}
	"team-formation": {
		number:    "1.5"
		name:      "Team Formation"
		phase:     "ideation"
		agent:     "aidlc-delivery-agent"
		skippable: true
		reads: ["scope-document", "intent-backlog"]
		mayRead: ["feasibility-assessment"]
		produces: ["team-assessment", "skill-matrix", "mob-composition", "team-formation-questions"]

		purpose:  "Match the skills that the work needs to the people who are free."
		doneWhen: "each skill has a person, or a plan to find one"
	}
	"rough-mockups": {
		number:    "1.6"
		name:      "Rough Mockups"
		phase:     "ideation"
		agent:     "aidlc-design-agent"
		skippable: true
		reads: ["intent-statement", "scope-document", "intent-backlog"]
		produces: ["wireframes", "user-flow", "rough-mockups-questions"]

		purpose:  "Sketch the screens and the way through them."
		doneWhen: "a user's main path can be followed from start to end"
	}
	"approval-handoff": {
		number: "1.7"
		name:   "Approval & Handoff"
		phase:  "ideation"
		agent:  "aidlc-delivery-agent"
		reads: ["intent-statement", "stakeholder-map", "scope-document", "intent-backlog"]
		mayRead: ["competitive-analysis", "feasibility-assessment", "constraint-register", "team-assessment", "wireframes"]
		produces: ["initiative-brief", "decision-log", "approval-handoff-questions"]

		purpose:  "Sum up the case for the work, for whoever pays for it."
		doneWhen: "the decision to go ahead is recorded, with its reasons"
	}
	"reverse-engineering": {
		number:    "2.1"
		name:      "Reverse Engineering"
		phase:     "inception"
		agent:     "aidlc-developer-agent"
		skippable: true
		when:      #"projectType == "brownfield""#
		skipNote:  "greenfield"
		shared:    true
		produces: ["business-overview", "architecture", "code-structure", "api-documentation", "component-inventory", "technology-stack", "dependencies", "code-quality-assessment", "reverse-engineering-timestamp"]

		purpose:  "Describe the code as it is today."
		doneWhen: "a newcomer could find its parts, interfaces and dependencies from the documents"
	}
	"practices-discovery": {
		number:    "2.2"
		name:      "Practices Discovery"
		phase:     "inception"
		agent:     "aidlc-pipeline-deploy-agent"
		skippable: true
		readsIfBrownfield: ["code-structure", "technology-stack", "dependencies", "code-quality-assessment", "architecture", "business-overview"]
		produces: ["team-practices", "discovered-rules", "evidence", "practices-discovery-timestamp"]

		purpose:  "Find how this team branches, tests, reviews and releases."
		doneWhen: "each practice has its evidence, and the team agrees with it"
	}
	"requirements-analysis": {
		number: "2.3"
		name:   "Requirements Analysis"
		phase:  "inception"
		agent:  "aidlc-product-agent"
		mayRead: ["intent-statement", "scope-document", "team-practices"]
		readsIfBrownfield: ["business-overview", "architecture", "code-structure"]
		produces: ["requirements", "requirements-analysis-questions"]

		purpose:  "Say what the change must do, and what it must leave as it is."
		doneWhen: "each requirement can be tested, and no question is open"
	}
	"user-stories": {
		number:    "2.4"
		name:      "User Stories"
		phase:     "inception"
		agent:     "aidlc-product-agent"
		skippable: true
		reads: ["requirements"]
		mayRead: ["team-practices"]
		readsIfBrownfield: ["business-overview", "component-inventory"]
		produces: ["stories", "personas", "user-stories-assessment", "traceability"]

		purpose:  "Retell the requirements as things that a user wants to do."
		doneWhen: "each story has acceptance criteria, and each requirement has a story"
	}
	"refined-mockups": {
		number:    "2.5"
		name:      "Refined Mockups"
		phase:     "inception"
		agent:     "aidlc-design-agent"
		skippable: true
		reads: ["wireframes", "user-flow", "requirements"]
		mayRead: ["stories", "team-practices"]
		produces: ["mockups", "interaction-spec", "design-system-mapping", "accessibility-checklist", "refined-mockups-questions"]

		purpose:  "Work out each screen in detail, with its empty, loading and error states."
		doneWhen: "a developer could build the screens, accessibly, without guessing"
	}
	"domain-design": {
		number:    "2.6"
		name:      "Domain Design"
		phase:     "inception"
		agent:     "aidlc-architect-agent"
		skippable: true
		reads: ["requirements"]
		mayRead: ["stories", "team-practices"]
		readsIfBrownfield: ["architecture", "component-inventory"]
		produces: ["components", "decisions", "traceability"]

		purpose:  "Divide the system into components, and say what each is responsible for."
		doneWhen: "each requirement belongs to a component, and each choice has its reason"
	}
	"units-generation": {
		number: "2.7"
		name:   "Units Generation"
		phase:  "inception"
		agent:  "aidlc-architect-agent"
		reads: ["components", "requirements"]
		mayRead: ["decisions", "stories"]
		produces: ["unit-of-work", "unit-of-work-dependency", "unit-of-work-story-map", "traceability"]

		purpose:  "Split the work into units that can be built and tested apart."
		doneWhen: "each requirement is in a unit, and the units depend on each other in no cycle"
	}
	"contract-design": {
		number:    "2.8"
		name:      "Contract Design"
		phase:     "inception"
		agent:     "aidlc-architect-agent"
		skippable: true
		reads: ["unit-of-work", "unit-of-work-dependency"]
		mayRead: ["components", "requirements"]
		produces: ["contract-summary"]

		purpose:  "Settle the interfaces between the units."
		doneWhen: "both sides of each could be built from its contract alone"
	}
	"delivery-planning": {
		number: "2.9"
		name:   "Delivery Planning"
		phase:  "inception"
		agent:  "aidlc-delivery-agent"
		reads: ["requirements", "components", "unit-of-work", "unit-of-work-dependency"]
		mayRead: ["stories", "mockups", "unit-of-work-story-map", "contract-summary", "team-practices"]
		produces: ["bolt-plan", "team-allocation", "risk-and-sequencing-rationale", "external-dependency-map", "delivery-planning-questions"]

		purpose:  "Decide in what order the units are built, and by whom."
		doneWhen: "each unit has its turn and its owner, and outside dependencies are listed"
	}
	"functional-design": {
		number:    "3.1"
		name:      "Functional Design"
		phase:     "construction"
		agent:     "aidlc-architect-agent"
		skippable: true
		perUnit:   true
		reads: ["unit-of-work", "requirements", "components"]
		mayRead: ["unit-of-work-story-map", "stories", "contract-summary"]
		produces: ["entities", "rules", "functional-spec", "traceability"]
		mayProduce: ["frontend-components"]

		purpose:  "Describe a unit's data, rules and behaviour."
		doneWhen: "each of its requirements has a rule, the failures included"
	}
	"nfr-requirements": {
		number:    "3.2"
		name:      "NFR Requirements"
		phase:     "construction"
		agent:     "aidlc-architect-agent"
		skippable: true
		perUnit:   true
		reads: ["functional-spec", "rules", "requirements"]
		mayRead: ["contract-summary"]
		readsIfBrownfield: ["technology-stack"]
		produces: ["performance-requirements", "security-requirements", "scalability-requirements", "reliability-requirements", "observability-requirements", "tech-stack-decisions", "traceability"]

		purpose:  "Set a unit's targets for speed, security, scale, reliability and monitoring."
		doneWhen: "each target can be measured"
	}
	"nfr-design": {
		number:    "3.3"
		name:      "NFR Design"
		phase:     "construction"
		agent:     "aidlc-architect-agent"
		skippable: true
		perUnit:   true
		reads: ["performance-requirements", "security-requirements", "scalability-requirements", "reliability-requirements", "observability-requirements", "tech-stack-decisions", "functional-spec"]
		mayRead: ["contract-summary"]
		produces: ["performance-design", "security-design", "scalability-design", "reliability-design", "observability-design", "logical-components", "traceability"]

		purpose:  "Decide how a unit will meet its targets for speed, security, scale, reliability and monitoring."
		doneWhen: "each target has a design that meets it"
	}
	"infrastructure-design": {
		number:    "3.4"
		name:      "Infrastructure Design"
		phase:     "construction"
		agent:     "aidlc-aws-platform-agent"
		skippable: true
		perUnit:   true
		reads: ["performance-design", "security-design", "scalability-design", "reliability-design", "observability-design", "logical-components", "components", "functional-spec"]
		mayRead: ["contract-summary"]
		produces: ["infrastructure-specification", "monitoring-design", "cicd-pipeline", "traceability"]

		purpose:  "Decide what a unit runs on, and how it gets there."
		doneWhen: "each component has its resources, its monitoring and a way to be deployed"
	}
	"code-generation": {
		number:  "3.5"
		name:    "Code Generation"
		phase:   "construction"
		agent:   "aidlc-developer-agent"
		perUnit: true
		reads: ["unit-of-work", "requirements"]
		mayRead: ["functional-spec", "rules", "entities", "contract-summary", "performance-design", "security-design", "infrastructure-specification"]
		produces: ["code-generation-plan", "unit-test-instructions", "code-summary", "traceability"]

		purpose:  "Write the code and its tests."
		doneWhen: "the tasks pass `runner verify`, and the summary says what changed"
	}
	"build-and-test": {
		number: "3.6"
		name:   "Build and Test"
		phase:  "construction"
		agent:  "aidlc-quality-agent"
		reads: ["code-generation-plan", "unit-test-instructions", "code-summary"]
		produces: ["build-instructions", "integration-test-instructions", "performance-test-instructions", "security-test-instructions", "build-and-test-summary", "build-test-results", "cross-unit-traceability"]

		purpose:  "Build the whole project, and test its parts together."
		doneWhen: "the build and the tests pass, and somebody else could repeat them"
	}
	"ci-pipeline": {
		number:    "3.7"
		name:      "CI Pipeline"
		phase:     "construction"
		agent:     "aidlc-pipeline-deploy-agent"
		skippable: true
		reads: ["code-summary", "build-and-test-summary", "build-test-results"]
		produces: ["ci-config", "quality-gates", "ci-pipeline-questions"]

		purpose:  "Have CI build and test every change."
		doneWhen: "a change that fails a check cannot be merged"
	}
	"deployment-pipeline": {
		number:    "4.1"
		name:      "Deployment Pipeline"
		phase:     "operation"
		agent:     "aidlc-pipeline-deploy-agent"
		skippable: true
		reads: ["ci-config", "quality-gates", "infrastructure-specification", "cicd-pipeline"]
		produces: ["cd-config", "deployment-strategy", "rollback-runbook", "deployment-pipeline-questions"]

		purpose:  "Decide how a build reaches production, and how it is taken back."
		doneWhen: "the steps of a release and of a rollback are written down"
	}
	"environment-provisioning": {
		number:    "4.2"
		name:      "Environment Provisioning"
		phase:     "operation"
		agent:     "aidlc-aws-platform-agent"
		skippable: true
		reads: ["infrastructure-specification", "cd-config"]
		produces: ["environment-inventory", "validation-report", "environment-provisioning-questions"]

		purpose:  "Create the environments that the design calls for."
		doneWhen: "each exists, and has been checked against the design"
	}
	"deployment-execution": {
		number:    "4.3"
		name:      "Deployment Execution"
		phase:     "operation"
		agent:     "aidlc-pipeline-deploy-agent"
		skippable: true
		reads: ["cd-config", "deployment-strategy", "environment-inventory", "build-test-results"]
		produces: ["deployment-log", "smoke-test-results", "health-check-report", "deployment-execution-questions"]

		purpose:  "Release the change."
		doneWhen: "it is running, and its smoke tests and health checks pass"
	}
	"observability-setup": {
		number:    "4.4"
		name:      "Observability Setup"
		phase:     "operation"
		agent:     "aidlc-operations-agent"
		skippable: true
		reads: ["performance-design", "security-design", "reliability-design", "monitoring-design", "infrastructure-specification"]
		produces: ["dashboards", "alarms", "slo-config", "log-queries", "tracing-config", "anomaly-config", "observability-setup-questions"]

		purpose:  "Make the running system's health visible."
		doneWhen: "each service level objective has a dashboard and an alarm"
	}
	"incident-response": {
		number:    "4.5"
		name:      "Incident Response"
		phase:     "operation"
		agent:     "aidlc-operations-agent"
		skippable: true
		reads: ["dashboards", "alarms", "reliability-design", "security-design", "infrastructure-specification"]
		produces: ["runbooks", "incident-plan", "escalation-matrix", "incident-response-questions"]

		purpose:  "Prepare for the system to fail."
		doneWhen: "each alarm has a runbook, and somebody to call"
	}
	"performance-validation": {
		number:    "4.6"
		name:      "Performance Validation"
		phase:     "operation"
		agent:     "aidlc-quality-agent"
		skippable: true
		reads: ["performance-requirements", "scalability-requirements", "performance-design", "scalability-design", "dashboards"]
		produces: ["load-test-plan", "load-test-results", "nfr-validation-matrix", "performance-validation-questions"]

		purpose:  "Measure the system under a realistic load."
		doneWhen: "each target for speed and scale has a result beside it"
	}
	"feedback-optimization": {
		number:    "4.7"
		name:      "Feedback & Optimization"
		phase:     "operation"
		agent:     "aidlc-operations-agent"
		skippable: true
		reads: ["dashboards", "alarms", "slo-config", "deployment-log"]
		mayRead: ["load-test-results", "incident-plan"]
		produces: ["slo-report", "cost-analysis", "drift-report", "feedback-loop", "feedback-optimization-questions"]

		purpose:  "Compare the system in use with its targets and its budget."
		doneWhen: "each gap has become new work, or has been accepted"
	}
}

// Artifacts whose file is not NAME.md.
artifacts: {
	traceability:         "traceability.json"
	"build-test-results": "test-results.md"
	"load-test-results":  "test-results.md"
}
