package policy

detect: ecosystems: python: {
	order: 3
	languages: ["Python"]
	manifests: {
		"pyproject.toml": {order: 1, format: "pyproject"}
		"setup.py": {order: 2, format: "setup.py", notBeside: "__init__.py", mentions: ["setuptools", "distutils", "skbuild", "install_requires", "\nsetup("]}
		Pipfile: {order: 3, format: "pipfile"}
		"requirements.txt": {order: 4, format: "requirements"}
		"requirements/base.*": {order: 5, format: "requirements", companion: true}
		"requirements/prod*": {order: 5, format: "requirements", companion: true}
		"setup.cfg": {order: 6, format: "ini", companion: true}
		"manage.py": {order: 7, format: "opaque", mentions: ["execute_from_command_line", "DJANGO_SETTINGS_MODULE"], joins: true}
		"pixi.toml": {order: 8, format: "pixi"}
		"environment.y*ml": {order: 9, format: "conda"}
		"requirements.in": {order: 10, format: "requirements", companion: true}
		"meson.build": {order: 11, format: "opaque", companion: true}
		"*requirements*.txt": {format: "requirements", companion: true, dev: true}
		"requirements/*.txt": {format: "requirements", companion: true, dev: true}
	}
	tools: {
		pixi: {order: 0, manifests: ["pixi.toml"], declared: [{file: "pixi.toml"}], locks: ["pixi.lock"], exec: "pixi run"}
		pixiProject: {order: 0, label: "pixi", manifests: ["pyproject.toml"], declared: [{key: "tool.pixi"}], exec: "pixi run"}
		uv: {order: 1, locks: ["uv.lock"], when: [{key: "tool.uv"}], exec: "uv run", groupFlags: {"dependency-groups": "--group", "project.optional-dependencies": "--extra"}}
		poetry: {order: 2, locks: ["poetry.lock"], when: [{key: "tool.poetry"}], exec: "poetry run"}
		pdm: {order: 3, locks: ["pdm.lock"], when: [{key: "tool.pdm"}], exec: "pdm run"}
		pipenv: {order: 4, manifests: ["Pipfile"], locks: ["Pipfile.lock"], when: [{file: "Pipfile"}], exec: "pipenv run"}
		hatch: {order: 5, when: [{key: "tool.hatch.envs.default"}, {file: "hatch.toml", contains: "envs.default"}], exec: "hatch run"}
		hatchling: {order: 6, label: "hatch", when: [{key: "tool.hatch"}, {key: "build-system.build-backend", prefix: "hatchling"}]}
		flit: {order: 7, when: [{key: "build-system.build-backend", prefix: "flit"}]}
		maturin: {order: 7, when: [{key: "build-system.build-backend", prefix: "maturin"}]}
		setuptoolsProject: {order: 8, label: "setuptools", when: [{key: "build-system.build-backend", prefix: "setuptools", file: "pyproject.toml", contains: "[project]"}, {key: "tool.setuptools"}]}
		conda: {order: 9, manifests: ["environment.y*ml"], when: [{file: "environment.y*ml", contains: "dependencies:", key: "name"}], exec: "conda run -n {environment}"}
		condaUnnamed: {order: 12, label: "conda", manifests: ["environment.y*ml"], default: true}
		setuptools: {order: 9, manifests: ["setup.py"], when: [{file: "setup.py"}]}
		setuptoolsBackend: {order: 9, label: "setuptools", when: [{key: "build-system.build-backend", prefix: "setuptools", file: "setup.cfg", contains: "[metadata]"}]}
		project: {order: 10, label: "python", when: [{key: "project.dependencies"}, {key: "build-system"}]}
		meson: {order: 11, manifests: ["meson.build"], when: [for build in ["meson.build", "src/meson.build"] {file: build, contains: "import('python')"}]}
		pip: {order: 11, manifests: ["requirements.txt", "requirements/*"], default: true}
		python: {default: true}
	}
	scripts: {
		"tool.pdm.scripts":                "pdm run"
		"tool.hatch.envs.default.scripts": "hatch run"
		"tool.poe.tasks":                  "{exec} poe"
		"tool.taskipy.tasks":              "{exec} task"
		scripts:                           "pipenv run"
		pixi:                              "pixi run"
	}
	programs: ["pdm", "hatch", "poe", "pipenv", "pixi"]
	commands: {
		test: {
			hatch: {order: 1, run: "hatch test", tools: ["hatch", "hatchling"], when: [{key: "tool.hatch.envs.hatch-test"}, {file: "hatch.toml", contains: "envs.hatch-test"}], ci: ["hatch test"]}
			pytest: {order: 2, run: "{exec} pytest", ci: ["pytest", "py.test"], keepPaths: true, keep: ["--ds=*"], keepValues: ["--ds"], when: [
				{dep: "pytest", tests: true, inherited: true}, {dep: "pytest-*", tests: true}, {key: "tool.pytest", tests: true}, {key: "tool:pytest"},
				{file: "pytest.ini"}, {file: "conftest.py"}, {file: "tests/conftest.py"}, {file: "tox.ini", contains: "pytest"}, {file: "noxfile.py", contains: "pytest"},
			]}
			pytestInCI: {order: 3, run: "{exec} pytest", onlyCI: true, ci: ["pytest"], keepPaths: true}
			django: {order: 4, run: "{exec} python manage.py test", when: [{file: "manage.py", contains: "django", tests: true}], ci: ["manage.py test"], keep: ["--settings=*"], keepValues: ["--settings"]}
			runtests: {order: 5, run: "{exec} python runtests.py", when: [{file: "runtests.py"}]}
			nestedRuntests: {order: 5, run: "{exec} python tests/runtests.py", when: [{file: "tests/runtests.py"}]}
			unittestPackage: {order: 6, run: "{exec} python -m unittest", when: [{file: "test*.py", contains: "unittest"}, {file: "tests/__init__.py", contains: "unittest"}]}
			unittestTests: {order: 7, run: "{exec} python -m unittest discover -s tests", when: [{file: "tests/test*.py", contains: "TestCase"}]}
			unittestTest: {order: 7, run: "{exec} python -m unittest discover -s test", when: [{file: "test/test*.py", contains: "TestCase"}]}
			pytestImported: {order: 8, run: "{exec} pytest", when: [{file: "tests/test*.py", contains: "import pytest"}]}
			unittestInCI: {order: 9, run: "{exec} python -m unittest", onlyCI: true, ci: ["-m unittest"]}
			tox: {run: "tox -e py", when: [{file: "tox.ini", contains: "[testenv]"}]}
		}
		lint: {
			ruff: {order: 1, run: "{exec} ruff check --no-fix .", when: [{dep: "ruff", inherited: true}], ci: ["ruff check"]}
			// flake8 walks into the environment that setup makes. The flag would replace a project's own setting of that name.
			flake8Excluding: {order: 2, run: "{exec} flake8", ci: ["flake8"], when: [
				for name in [".flake8", "setup.cfg", "tox.ini"] for setting in ["extend-exclude", "extend_exclude"] {dep: "flake8", file: name, contains: setting},
			]}
			flake8: {order: 3, run: "{exec} flake8 --extend-exclude=.venv", when: [{dep: "flake8"}], ci: ["flake8"]}
			ruffConfigured: {order: 4, run: "ruff check --no-fix .", when: [{key: "tool.ruff"}, {file: "ruff.toml"}, {file: ".ruff.toml"}], ci: ["ruff check"]}
			ruffInCI: {order: 5, run: "ruff check --no-fix .", onlyCI: true, ci: ["ruff check"]}
		}
		typecheck: {
			mypyFiles: {order: 1, run: "{exec} mypy", when: [{dep: "mypy", key: "tool.mypy.files"}, {dep: "mypy", key: "tool.mypy.packages"}], ci: ["mypy"]}
			mypy: {order: 2, run: "{exec} mypy", when: [{dep: "mypy"}], ci: ["mypy"], keepPaths: true, keep: ["--strict"], otherwise: "."}
			mypyInCI: {order: 3, run: "{exec} mypy", onlyCI: true, ci: ["mypy"], keepPaths: true, keep: ["--strict"], otherwise: "."}
			pyright: {run: "{exec} pyright", when: [{dep: "pyright"}], ci: ["pyright"]}
		}
		build: {
			uv: {run: "uv build", tools: ["uv"], when: [{key: "build-system"}]}
			poetry: {run: "poetry build", tools: ["poetry"], onlyCI: true, ci: ["poetry build"]}
			pdm: {run: "pdm build", tools: ["pdm"], when: [{key: "build-system"}]}
			hatch: {run: "hatch build", tools: ["hatch"]}
			meson: {run: "meson setup build && meson compile -C build", tools: ["meson"]}
		}
		dev: django: {run: "{exec} python manage.py runserver", when: [{file: "manage.py", contains: "django"}]}
	}
}
