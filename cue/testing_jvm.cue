package policy

// The folders in which a module's reports are looked for.
let jvmModules = ["", "*/", "*/*/", "*/*/*/", "*/*/*/*/"]

let javaCanary = {
	name: "runnerCanary"
	suites: ["RunnerCanaryTest"]
	header: #"(?m)^package [\w.]+;"#
	files: [{when: #"[^/]*\.java$"#, use: "RunnerCanaryTest.java"}]
	texts: [for marker in [["org.junit.jupiter", "org.junit.jupiter.api"], ["org.testng", "org.testng.annotations"], ["org.junit", "org.junit"]] {
		when: marker[0]
		use:  """
			{header}

			public class RunnerCanaryTest {
			    @\(marker[1]).Test
			    public void {name}() {
			        throw new AssertionError("this test must fail");
			    }
			}
			"""
	}]
}

testing: runners: maven: {
	calls: {"mvn test": "{exec}", "mvnw test": "{exec}"}
	valueFlags: ["-pl", "-P", "-s", "-T"]
	operands: ["*"]
	// A quiet run that finds no test prints nothing.
	drop: ["-q", "--quiet"]
	// The modules that -am builds first have no test of these names.
	lead: ["-Dsurefire.failIfNoSpecifiedTests=false"]
	targets: class: {match: #"^src/test/\w+/(?:.*/)?\w+\.(java|kt|groovy)$"#, args: ["{stem}"]}
	join: {prefix: "-Dtest=", with: ","}
	expect: "Tests run: [1-9]"
	direct: "{exec} -pl {path} -am test"
	canary: javaCanary
	filter: {
		name: #"^\w+$"#
		flags: ["-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"]
		// The class is left open, since a test may be inherited or nested.
		each: "*Test*#{name}*"
		join: {prefix: "-Dtest=", with: ",", suffix: ",!*IT"}
		unless: " -D ?(test|surefire[.](in|ex)cludes[A-Za-z]*)="
		variables: ["MAVEN_ARGS", "MAVEN_OPTS"]
		// -Dtest would replace the plugin's own choice of classes.
		conflicts: {
			files: ["pom.xml", "maven.config"]
			match: #"-Dtest=|surefire-plugin</artifactId>([^<]|<[^/]|</[^p]|</p[^l])*<(includes|excludes|test>|suiteXmlFiles)"#
		}
		intercept: ["mvn"]
	}
	reports: surefire: {
		reader:    "surefire"
		ecosystem: "jvm"
		// Without the first, a failure skips the modules that depend on its own. A wrapper does not get it,
		// since its next step may rely on the exit code.
		flags: ["-Dmaven.test.failure.ignore=true", "--fail-at-end"]
		files: [for above in jvmModules for plugin in ["surefire", "failsafe"] {"\(above)target/\(plugin)-reports/TEST-*.xml"}]
	}
	reports: faults: {reader: "jvm-faults", ecosystem: "jvm", output: true}
	signs: {
		failed: [#"^(\[\w+\] )?Tests run: \d+, Failures: ([1-9]\d*, Errors: \d+|0, Errors: [1-9]\d*), Skipped: \d+$"#]
		masked: [#"^\[ERROR\] There (are test failures|was a timeout)"#]
		broken: [#"^\[ERROR\] COMPILATION ERROR"#]
		tally: [#"^(?:\[\w+\] )?Tests run: (\d+), Failures: 0, Errors: 0, Skipped: (\d+)"#]
		empty: [#"^\[INFO\] (No tests to run|Tests are skipped|BUILD SUCCESS)"#]
	}
}

testing: runners: gradle: {
	calls: {"gradle test": "{exec}", "gradlew test": "{exec}", "gradle *:test": "{exec}", "gradlew *:test": "{exec}"}
	// A bare task runs in every subproject, and a filter fails in those that lack the class.
	replace: test: ":test"
	targets: class: {match: #"^src/test/\w+/(?:.*/)?[A-Z]\w*\.(java|kt|groovy)$"#, args: ["--tests", "{stem}"], unless: "testTargets"}
	expect: "BUILD SUCCESSFUL"
	canary: javaCanary
	reports: listener: {
		reader:    "gradle"
		ecosystem: "jvm"
		flags: ["--continue", "--init-script", "{temp}/report.gradle"]
		// The text is the same in every run, so that Gradle compiles it once.
		write: "report.gradle": #"""
			def report = new File(initscript.sourceFile.parentFile, 'results/report')
			allprojects {
			  tasks.withType(AbstractTestTask).configureEach { task ->
			    def where = [folder: task.project.projectDir.path, task: task.name]
			    task.outputs.upToDateWhen { false }
			    task.outputs.cacheIf { false }
			    task.addTestListener([
			      beforeSuite: { suite -> }, afterSuite: { suite, result -> }, beforeTest: { test -> },
			      afterTest: { test, result ->
			        def trace = new StringWriter()
			        result.exception?.printStackTrace(new PrintWriter(trace, true))
			        def line = where + [class: test.className, name: test.name, result: result.resultType.name(), trace: trace.toString()]
			        report.append((groovy.json.JsonOutput.toJson(line) + '\n').bytes)
			      },
			    ] as TestListener)
			  }
			}
			"""#
	}
	reports: xml: {
		reader:    "surefire"
		ecosystem: "jvm"
		indirect:  true
		files: [for above in jvmModules {"\(above)build/test-results/*/TEST-*.xml"}]
	}
	reports: faults: {reader: "jvm-faults", ecosystem: "jvm", output: true}
	signs: {
		failed: [#"^\d+ tests? completed, [1-9]\d* failed"#]
		broken: [#"^> Task \S*:compile\w* FAILED"#]
		finished: [#"^> Task \S*:(test|test\w+Test|\w+Test)( UP-TO-DATE| FROM-CACHE)?$"#]
		empty: [#"No tests found for given includes"#, #"^> Task \S*:test (NO-SOURCE|SKIPPED)"#]
	}
}
