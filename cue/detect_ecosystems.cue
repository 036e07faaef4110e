package policy

detect: ecosystems: go: {
	order: 4
	languages: ["Go"]
	manifests: {"go.mod": {order: 1, format: "go.mod"}, "go.work": {format: "go.work"}}
	tools: go: {label: "go modules", default: true, exec: "go"}
	commands: {
		test: {
			module: {run: "go test ./...", when: [{file: "go.mod"}], ci: ["go test", "gotestsum"], keep: ["-short", "-tags=*"], keepValues: ["-tags"]}
			workspace: {run: "go test ./{member}/...", when: [{members: true}]}
		}
		lint: {
			// By default it shows three findings of a kind, which would hide a new one behind old ones.
			let uncapped = "golangci-lint run --max-same-issues=0 --max-issues-per-linter=0"
			golangci: {order: 1, run: uncapped, when: [{file: ".golangci.*"}], ci: ["golangci-lint run"]}
			golangciInCI: {order: 2, run: uncapped, onlyCI: true, ci: ["golangci-lint run"]}
			vet: {run: "go vet ./...", when: [{file: "go.mod"}]}
		}
		build: {
			module: {run: "go build ./...", when: [{file: "go.mod"}], ci: ["go build"]}
			workspace: {run: "go build ./{member}/...", when: [{members: true}]}
		}
		dev: main: {run: "go run .", when: [{file: "main.go", contains: "func main()"}]}
	}
}

detect: ecosystems: rust: {
	order: 5
	languages: ["Rust"]
	manifests: "Cargo.toml": {format: "cargo"}
	tools: cargo: {default: true, exec: "cargo"}
	commands: {
		test: {
			workspace: {order: 1, run: "cargo test --workspace", when: [{members: true}], ci: ["cargo test", "cargo nextest"], keep: ["--all-features"], keepValues: ["--features"]}
			crate: {run: "cargo test", ci: ["cargo test", "cargo nextest"], keep: ["--all-features"], keepValues: ["--features"]}
		}
		lint: clippy: {run: "cargo clippy", ci: ["cargo clippy"], keep: ["--workspace", "--all-targets", "--all-features"], keepValues: ["--features"]}
		typecheck: check: {run: "cargo check"}
		build: cargo: {run: "cargo build", ci: ["cargo build"], keep: ["--workspace"]}
		dev: cargo: {run: "cargo run", when: [{file: "src/main.rs"}]}
	}
}

detect: ecosystems: jvm: {
	order: 6
	languages: ["Java", "Kotlin", "Scala", "Groovy"]
	manifests: {
		"pom.xml": {order: 1, format: "pom"}
		"build.gradle": {order: 2, format: "gradle"}
		"build.gradle.kts": {order: 2, format: "gradle"}
		"settings.gradle": {order: 3, format: "gradle"}
		"settings.gradle.kts": {order: 3, format: "gradle"}
		"build.sbt": {order: 4, format: "sbt"}
		"build.xml": {order: 5, format: "opaque", notBeside: "composer.json"}
		"gradle/libs.versions.toml": {format: "gradle-catalog", companion: true}
	}
	tools: {
		maven: {order: 1, manifests: ["pom.xml"], default: true, exec: "mvn", wrapper: "mvnw"}
		gradle: {order: 2, manifests: ["*.gradle", "*.gradle.kts"], default: true, exec: "gradle", wrapper: "gradlew"}
		sbt: {order: 3, manifests: ["build.sbt"], default: true, exec: "sbt"}
		ant: {order: 4, manifests: ["build.xml"], default: true, exec: "ant"}
	}
	commands: {
		test: {
			let unskipped = {order: 99, run: "{exec} test -DskipTests=false", member: "{exec} -pl {path} -am test -DskipTests=false", tools: ["maven"]}
			mavenUnskipped: unskipped & {when: [{tests: true, key: "properties.skipTests", prefix: "true", inherited: true}], ci: ["mvn test", "mvnw test"]}
			mavenUnskippedInCI: unskipped & {onlyCI: true, ci: ["mvn -DskipTests=false", "mvnw -DskipTests=false"]}
			maven: {run: "{exec} test", member: "{exec} -pl {path} -am test", tools: ["maven"], when: [{tests: true}], ci: ["mvn test", "mvnw test"]}
			multiplatform: {order: 1, run: "{exec} allTests", member: "{exec} {project}:allTests", tools: ["gradle"], when: [{dep: "org.jetbrains.kotlin.multiplatform"}]}
			gradle: {run: "{exec} test", member: "{exec} {project}:test", tools: ["gradle"], when: [{tests: true}], ci: ["gradle test", "gradlew test"]}
			sbt: {run: "sbt test", tools: ["sbt"], ci: ["sbt test"]}
			ant: {run: "ant test", tools: ["ant"], when: [{file: "build.xml", contains: "target name=\"test\""}]}
		}
		lint: {
			mavenSpotless: {run: "{exec} spotless:check", member: "{exec} -pl {path} spotless:check", tools: ["maven"], when: [{dep: "*:spotless-maven-plugin"}]}
			gradleSpotless: {run: "{exec} spotlessCheck", member: "{exec} {project}:spotlessCheck", tools: ["gradle"], when: [{dep: "com.diffplug.spotless"}]}
			ktlint: {run: "{exec} ktlintCheck", member: "{exec} {project}:ktlintCheck", tools: ["gradle"], when: [{dep: "org.jlleitschuh.gradle.ktlint"}]}
			android: {order: 101, run: "{exec} lint", member: "{exec} {project}:lint", tools: ["gradle"], when: [{dep: "com.android.application", inMembers: true}]}
		}
		build: {
			maven: {run: "{exec} -DskipTests package", member: "{exec} -pl {path} -am -DskipTests package", tools: ["maven"]}
			gradle: {run: "{exec} assemble", member: "{exec} {project}:assemble", tools: ["gradle"]}
			sbt: {run: "sbt compile", tools: ["sbt"]}
		}
		dev: {
			mavenBoot: {run: "{exec} spring-boot:run", member: "{exec} -pl {path} spring-boot:run", tools: ["maven"], when: [{dep: "*:spring-boot-maven-plugin", extension: ".java"}]}
			gradleBoot: {run: "{exec} bootRun", member: "{exec} {project}:bootRun", tools: ["gradle"], when: [{dep: "org.springframework.boot"}]}
		}
	}
}

detect: ecosystems: dotnet: {
	order: 7
	languages: ["C#", "F#"]
	manifests: {
		"*.sln": {order: 1, format: "sln"}
		"*.slnx": {order: 2, format: "slnx"}
		"*.csproj": {format: "msbuild"}
		"*.fsproj": {format: "msbuild"}
	}
	tools: dotnet: {default: true, exec: "dotnet"}
	commands: {
		test: dotnet: {run: "dotnet test {manifest}", ci: ["dotnet test"], when: [
			{members: true, tests: true}, {dep: "Microsoft.NET.Test.Sdk"}, {dep: "xunit*"}, {dep: "NUnit"}, {dep: "MSTest*"}, {dep: "TUnit"}, {file: "*Tests.?sproj"},
		]}
		build: {
			// The dotnet command cannot build a project in the old format that has windows or forms.
			msbuild: {order: 1, run: "msbuild -restore {manifest}", when: [for name in ["PresentationFramework", "System.Windows.Forms"] {key: "@ToolsVersion", dep: name, inMembers: true}]}
			dotnet: {run: "dotnet build {manifest}", ci: ["dotnet build"]}
		}
		dev: dotnet: {run: "dotnet run", when: [{dep: "Microsoft.NET.Sdk.Web"}]}
	}
}

detect: ecosystems: ruby: {
	order: 8
	languages: ["Ruby"]
	manifests: {Gemfile: {order: 1, format: "gemfile"}, "*.gemspec": {format: "gemfile"}}
	tools: bundler: {default: true, exec: "bundle exec"}
	commands: {
		test: {
			rspec: {order: 1, run: "bundle exec rspec", when: [{dep: "rspec*", file: "spec/*.rb"}, {file: ".rspec"}], ci: ["rspec", "rake spec"]}
			rails: {order: 2, run: "bin/rails test", when: [{file: "config/application.rb", tests: true}], ci: ["rails test"]}
			rake: {order: 3, run: "bundle exec rake test", when: [{file: "Rakefile", contains: "TestTask"}, {file: "Rakefile", contains: "task :test"}], ci: ["rake test"]}
			rakeInCI: {order: 4, run: "bundle exec rake test", onlyCI: true, ci: ["rake test"]}
			rakeDefault: {run: "bundle exec rake", onlyCI: true, ci: ["rake $"]}
		}
		lint: {
			standard: {order: 1, run: "bundle exec standardrb", when: [{dep: "standard"}], ci: ["standardrb"]}
			rubocop: {run: "bundle exec rubocop", when: [{dep: "rubocop*"}], ci: ["rubocop"]}
		}
		typecheck: sorbet: {run: "bundle exec srb tc", when: [{file: "sorbet/config"}]}
		dev: {
			script: {order: 1, run: "bin/dev", when: [{file: "bin/dev"}]}
			rails: {run: "bin/rails server", when: [{file: "config/application.rb"}]}
		}
	}
}

detect: ecosystems: php: {
	order: 9
	languages: ["PHP"]
	manifests: "composer.json": {format: "composer"}
	tools: composer: {default: true, exec: "composer exec --", run: "composer run", separator: "--", short: test: "composer test"}
	scripts: scripts: "{run}"
	programs: ["composer"]
	commands: {
		test: {
			artisan: {order: 1, run: "php artisan test", when: [{file: "artisan", dep: "nunomaduro/collision", tests: true}], ci: ["artisan test"]}
			pest: {order: 2, run: "vendor/bin/pest", when: [{dep: "pestphp/pest"}], ci: ["pest"]}
			codeception: {order: 3, run: "vendor/bin/codecept run", when: [{dep: "codeception/codeception", file: "codeception*.yml"}], ci: ["codecept run"], keep: ["unit", "Unit"]}
			phpunitInBin: {order: 3, run: "bin/phpunit", when: [{file: "bin/phpunit"}, {key: "config.bin-dir", prefix: "bin", dep: "*phpunit*"}], ci: ["phpunit"]}
			phpunit: {order: 4, run: "vendor/bin/phpunit", when: [{file: "phpunit*.xml*", dep: "phpunit/phpunit"}, {file: "phpunit*.xml*"}], ci: ["phpunit"]}
			for folder in ["tests", "test", "tests/phpunit", "tests/unit", "app"] for name in ["phpunit.xml", "phpunit.xml.dist"] {
				"phpunit \(folder)/\(name)": {order: 5, run: "vendor/bin/phpunit -c \(folder)/\(name)", when: [{file: "\(folder)/\(name)"}], ci: ["phpunit"]}
			}

			// With no configuration in a usual place, PHPUnit must be told what to run.
			for flag in ["-c", "--configuration"] {
				"phpunit \(flag)": {order: 6, run: "vendor/bin/phpunit", when: [{dep: "phpunit/phpunit"}], ci: ["phpunit"], onlyCI: true, keepValues: [flag]}
			}
			phpunitUnconfigured: {order: 7, run: "vendor/bin/phpunit tests", when: [{file: "tests/*Test.php", dep: "phpunit/phpunit"}], ci: ["phpunit tests"]}
		}
		lint: {
			pint: {run: "vendor/bin/pint --test", when: [{dep: "laravel/pint"}]}
			phpcs: {run: "vendor/bin/phpcs", when: [{dep: "squizlabs/php_codesniffer", file: "*phpcs.xml*"}]}
			fixer: {run: "vendor/bin/php-cs-fixer fix --dry-run", when: [{dep: "friendsofphp/php-cs-fixer", file: ".php-cs-fixer*"}]}
		}
		typecheck: {
			phpstan: {run: "vendor/bin/phpstan analyse", when: [{dep: "*stan/*stan*", file: "phpstan*.neon*"}]}
			psalm: {run: "vendor/bin/psalm", when: [{dep: "vimeo/psalm", file: "psalm.xml*"}]}
		}
		dev: artisan: {run: "php artisan serve", when: [{file: "artisan"}]}
	}
}

detect: ecosystems: swift: {
	order: 10
	languages: ["Swift", "Objective-C"]
	manifests: "Package.swift": {format: "swiftpm"}
	tools: swiftpm: {default: true, exec: "swift"}
	commands: {
		// A package for phones alone builds only within Xcode.
		test: {
			swift: {run: "swift test", ci: ["swift test"], when: [
				{file: "Package.swift", contains: ".testTarget", lacks: ".iOS("}, {file: "Package.swift", contains: ".macOS(", tests: true},
			]}
			swiftInCI: {run: "swift test", onlyCI: true, ci: ["swift test"]}
			xcode: {
				order: 101, run: "xcodebuild -scheme {name} test", when: [{file: "Package.swift", contains: ".testTarget", key: "scheme"}]
				ci: ["xcodebuild test"], keepValues: ["-destination"], otherwise: "-destination 'platform=iOS Simulator,name=iPhone 17'"
			}
		}
		lint: swiftlint: {run: "swiftlint", when: [{file: ".swiftlint.yml"}]}
		build: {
			swift: {run: "swift build", ci: ["swift build"], when: [{file: "Package.swift", lacks: ".iOS("}, {file: "Package.swift", contains: ".macOS("}]}
			swiftInCI: {run: "swift build", onlyCI: true, ci: ["swift build"]}
		}
	}
}

detect: ecosystems: elixir: {
	order: 11
	languages: ["Elixir", "Erlang"]
	manifests: "mix.exs": {format: "mix"}
	tools: mix: {default: true, exec: "mix"}
	commands: {
		test: mix: {run: "mix test", ci: ["mix test", "mix coveralls*"]}
		lint: {
			credo: {order: 1, run: "mix credo", when: [{dep: "credo"}], ci: ["mix credo"]}
			format: {run: "mix format --check-formatted", when: [{file: ".formatter.exs"}]}
		}
		typecheck: dialyzer: {run: "mix dialyzer", when: [{dep: "dialyxir"}]}
		build: mix: {run: "mix compile"}
		dev: phoenix: {run: "mix phx.server", when: [{dep: "phoenix", file: "config/dev.exs", contains: "Endpoint"}]}
	}
}

detect: ecosystems: dart: {
	order: 12
	languages: ["Dart"]
	manifests: "pubspec.yaml": {format: "pubspec"}
	tools: {
		flutter: {order: 1, label: "pub", declared: [{dep: "flutter"}], exec: "flutter"}
		pub: {default: true, exec: "dart"}
	}
	commands: {
		test: pub: {run: "{exec} test", when: [{dep: "test", tests: true}, {dep: "flutter_test", tests: true}], ci: ["dart test", "flutter test"]}
		lint: pub: {run: "{exec} analyze", ci: ["dart analyze", "flutter analyze"]}
		dev: flutter: {run: "flutter run", tools: ["flutter"], when: [{file: "lib/main.dart"}]}
	}
}

detect: ecosystems: haskell: {
	order: 18
	languages: ["Haskell"]
	manifests: {"stack.yaml": {order: 1, format: "opaque"}, "cabal.project": {order: 2, format: "opaque"}, "*.cabal": {format: "opaque"}}
	tools: {
		stack: {order: 1, manifests: ["stack.yaml"], default: true, exec: "stack"}
		cabal: {default: true, exec: "cabal"}
	}
	commands: {
		test: haskell: {run: "{exec} test", when: [{tests: true}]}
		build: haskell: run: "{exec} build"
	}
}

detect: ecosystems: clojure: {
	order: 19
	languages: ["Clojure"]
	manifests: {"project.clj": {order: 1, format: "opaque"}, "deps.edn": {format: "opaque"}}
	tools: {
		leiningen: {order: 1, manifests: ["project.clj"], default: true, exec: "lein"}
		clojure: {default: true, exec: "clojure"}
	}
	commands: test: leiningen: {run: "lein test", tools: ["leiningen"], when: [{tests: true}], ci: ["lein test"]}
}

detect: ecosystems: zig: {
	order: 20
	languages: ["Zig"]
	outermost: true
	manifests: "build.zig": {format: "opaque"}
	tools: zig: {default: true, exec: "zig"}
	commands: {
		test: zig: {run: "zig build test", when: [{file: "build.zig", contains: "step(\"test\""}], ci: ["zig build test"]}
		build: zig: run: "zig build"
	}
}
