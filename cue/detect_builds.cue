package policy

let testSwitches = ["*build_tests", "*build_test", "*build_testing", "*buildtests", "*enable_tests", "*enable_testing", "*with_tests", "*unit_tests", "*unittests", "tests"]

detect: ecosystems: native: {
	order: 13
	languages: ["C", "C++", "Objective-C"]
	outermost: true
	manifests: {
		"CMakeLists.txt": {order: 1, format: "cmake"}
		"meson.build": {order: 2, format: "opaque"}
		"meson.options": {format: "meson-options", companion: true}
		"meson_options.txt": {format: "meson-options", companion: true}
		"configure.ac": {order: 3, format: "opaque"}
		"platformio.ini": {order: 3, format: "opaque"}
		"[!p]*.pro": {order: 3, format: "opaque"}
		"p[!r]*.pro": {order: 3, format: "opaque"} // not proguard-rules.pro
		SConstruct: {order: 3, format: "opaque"}
		Makefile: {order: 4, format: "opaque"}
		GNUmakefile: {order: 4, format: "opaque"}
		makefile: {order: 4, format: "opaque"}
	}
	tools: {
		cmake: {order: 1, manifests: ["CMakeLists.txt"], default: true, exec: "cmake"}
		meson: {order: 2, manifests: ["meson.build"], default: true, exec: "meson"}
		autotools: {order: 3, manifests: ["configure.ac"], default: true, exec: "make"}
		platformio: {order: 0, manifests: ["platformio.ini"], default: true, exec: "pio"}
		qmake: {order: 3, manifests: ["*.pro"], default: true, exec: "make"}
		scons: {order: 3, manifests: ["SConstruct"], default: true, exec: "scons"}
		make: {order: 4, default: true, exec: "make"}
	}
	commands: {
		test: {
			cmake: {run: "cmake -S . -B build -D{switch}=ON && cmake --build build && ctest --test-dir build --output-on-failure", switches: testSwitches, tools: ["cmake"], ci: ["ctest"], when: [{key: "enable_testing"}, {key: "add_test"}, {key: "include.CTest"}]}
			meson: {run: "meson setup -D{switch} build && meson test -C build", switches: [for prefix in ["", "build_", "build-", "enable_", "enable-", "with_", "with-", "unit_", "unit-", "unit"] for name in ["test", "tests"] {"\(prefix)\(name)=*"}], tools: ["meson"], ci: ["meson test"], when: [{file: "meson.build", contains: "test("}, {file: "tests/meson.build"}, {file: "test/meson.build"}]}
			autotools: {run: "autoreconf -i && ./configure && make check", tools: ["autotools"], when: [{file: "Makefile.am", tests: true}]}
			for folder in ["tests", "test"] {
				// ctest finds tests only from the folder that enabled them.
				"cmake-\(folder)": {run: "cmake -S . -B build -D{switch}=ON && cmake --build build && ctest --test-dir build/\(folder) --output-on-failure", switches: testSwitches, tools: ["cmake"], when: [
					for call in ["enable_testing", "ENABLE_TESTING", "include(CTest)"] {file: "\(folder)/CMakeLists.txt", contains: call, key: "add_subdirectory.\(folder)"},
				]}
				"qmake-\(folder)": {run: "qmake -o build/Makefile \(folder)/{found}.pro && make -C build check", tools: ["qmake"], when: [{file: "\(folder)/*.pro", contains: "testcase"}]}
			}
			check: {run: "make check", tools: ["make"], when: [{file: "Makefile", contains: "\ncheck:"}]}
		}
		build: {
			cmake: {run: "cmake -S . -B build && cmake --build build", tools: ["cmake"]}
			meson: {run: "meson setup build && meson compile -C build", tools: ["meson"]}
			autotools: {run: "autoreconf -i && ./configure && make", tools: ["autotools"]}
			make: {run: "make", tools: ["make"]}
			platformio: {run: "pio run", tools: ["platformio"]}
			qmake: {run: "qmake {manifest} && make", tools: ["qmake"]}
			scons: {run: "scons", tools: ["scons"]}
		}
	}
}

detect: ecosystems: terraform: {
	order: 14
	languages: ["Terraform"]
	manifests: {"main.tf": {order: 1, format: "opaque"}, "*.tf": {format: "opaque"}}
	tools: terraform: {default: true, exec: "terraform"}
	commands: {
		test: terraform: {run: "terraform test", when: [{file: "*.tftest.hcl"}, {file: "tests/*.tftest.hcl"}]}
		lint: terraform: {run: "terraform fmt -check -recursive"}
		typecheck: terraform: {run: "terraform init -backend=false && terraform validate"}
	}
}

detect: ecosystems: tasks: {
	fallback: true
	manifests: {Makefile: {format: "opaque"}, "[Jj]ustfile": {format: "opaque"}}
	tools: {
		make: {order: 1, manifests: ["Makefile"], default: true, exec: "make"}
		just: {default: true, exec: "just"}
	}
}

detect: ecosystems: xcode: {
	order: 15
	languages: ["Swift", "Objective-C"]
	outermost: true
	manifests: {
		"*.xcworkspace/contents.xcworkspacedata": {order: 1, format: "opaque"}
		"*.xcodeproj/project.pbxproj": {order: 2, format: "pbxproj"}
		"Tuist.swift": {order: 3, format: "opaque"}
		"Tuist/Config.swift": {order: 3, format: "opaque"}
	}
	tools: {
		workspace: {order: 1, label: "xcode", manifests: ["*.xcworkspace/*"], default: true, exec: "xcodebuild", run: "xcodebuild -workspace"}
		xcode: {order: 2, manifests: ["*.xcodeproj/*"], default: true, exec: "xcodebuild", run: "xcodebuild -project"}
		tuist: {default: true, exec: "tuist"}
	}
	let schemes = "*/xcshareddata/xcschemes/*.xcscheme"

	// Xcode makes a scheme for each target where none is shared. A simulator's name is CI's, if that gives one.
	commands: {
		for sdk, row in {
			iphoneos: {rank: 1, device: "platform=iOS Simulator,name=iPhone 17", any: "generic/platform=iOS Simulator"}
			macosx: {rank: 3, device: "platform=macOS", any: "platform=macOS"}
			auto: {rank: 5, device: "platform=macOS", any: "platform=macOS"}
		} {
			let onDevice = {ci: ["xcodebuild test"], keepValues: ["-destination"], otherwise: "-destination '\(row.device)'"}
			test: "\(sdk)Shared": onDevice & {order: row.rank, run: "{run} {manifest} -scheme {found} test", when: [{file: schemes, contains: "<TestableReference", dep: sdk}, {file: schemes, contains: "<TestPlanReference", dep: sdk}]}
			test: (sdk): onDevice & {order: row.rank + 1, run: "{run} {manifest} -scheme {name} test", when: [{file: "*/project.pbxproj", contains: "bundle.unit-test", dep: sdk}]}
			build: "\(sdk)Shared": {order: row.rank, run: "{run} {manifest} -scheme {found} build", otherwise: "-destination '\(row.any)'", when: [{file: schemes, dep: sdk}]}
			build: (sdk): {order: row.rank + 1, run: "{run} {manifest} -scheme {name} build", otherwise: "-destination '\(row.any)'", when: [{dep: sdk}]}
		}

		// Where settings files name the SDK, Xcode is left to choose the device.
		test: anyShared: {order: 9, run: "{run} {manifest} -scheme {found} test", when: [{file: schemes, contains: "<TestableReference"}, {file: schemes, contains: "<TestPlanReference"}]}
		build: anyShared: {order: 9, run: "{run} {manifest} -scheme {found} build", when: [{file: schemes}]}
		for kind in ["test", "build"] {
			(kind): asInCI: {order: 0, run: "{run} {manifest} \(kind)", tools: ["workspace", "xcode"], onlyCI: true, ci: ["xcodebuild \(kind)"], keepValues: ["-scheme", "-destination"]}
		}

		// Left to itself, Tuist skips the tests that passed before.
		test: tuist: {run: "tuist test --no-selective-testing", tools: ["tuist"], ci: ["tuist test"], when: [{file: "Project.swift", contains: ".unitTests"}, {tests: true}]}
		build: tuist: {run: "tuist build", tools: ["tuist"]}
		lint: swiftlint: {run: "swiftlint", when: [{file: ".swiftlint.yml"}]}
	}
}

detect: ecosystems: godot: {
	order: 16
	languages: ["GDScript"]
	manifests: "project.godot": {format: "opaque"}
	tools: godot: {default: true, exec: "godot"}
	commands: {
		test: gut: {run: "godot --headless -s addons/gut/gut_cmdln.gd -gexit", when: [{file: ".gutconfig.json"}]}
		dev: godot: run: "godot --path ."
	}
}

detect: ecosystems: unity: {
	order: 17
	languages: ["C#"]
	manifests: "ProjectSettings/ProjectVersion.txt": {format: "opaque"}
	tools: unity: default: true
}

detect: ecosystems: bazel: {
	order: 90
	languages: ["C", "C++", "Objective-C", "Go", "Java", "Kotlin", "Scala", "Python", "Rust", "Swift", "TypeScript", "JavaScript", "C#", "Haskell"]
	outermost: true
	buildFiles: ["BUILD", "BUILD.bazel"]
	manifests: {
		"MODULE.bazel": {order: 1, format: "opaque"}
		"WORKSPACE.bazel": {order: 2, format: "opaque"}
		WORKSPACE: {order: 3, format: "opaque"}
	}
	tools: bazel: {default: true, exec: "bazel"}
	commands: {
		test: bazel: {run: "bazel test //...", when: [{tests: true}], ci: ["bazel* test"]}
		build: bazel: {run: "bazel build //...", ci: ["bazel* build"]}
	}
}
