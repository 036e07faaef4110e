# Make the job "prove" a required check. It runs the pull request's code, so give it no secrets.
name: runner

on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  prove:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # prove needs the base and the commits since
          persist-credentials: false
[[- if .Submodules]]
          submodules: recursive
[[- end]]
      - name: Set up Go to build runner
        uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - name: Install runner
        env:
          SOURCE: [[with .Source]][[quote .]][[else]]${{ vars.RUNNER_SOURCE }}[[end]]
        run: |
          : "${SOURCE:?set the repository variable RUNNER_SOURCE to the git URL of runner}"
          IFS='#' read -r url ref <<<"$SOURCE"
          git init --quiet "$RUNNER_TEMP/runner"
          cd "$RUNNER_TEMP/runner"
          git fetch --quiet --depth 1 -- "$url" "${ref:-HEAD}"
          git checkout --quiet FETCH_HEAD
          GOBIN="$RUNNER_TEMP/bin" go install ./cmd/runner
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
[[- with .Tool "go"]][[if or .Exact .GoMod]]
      - uses: actions/setup-go@v7
        with:
[[- if .Exact]]
          go-version: [[quote .Exact]]
[[- else]]
          go-version-file: [[quote .GoMod]]
[[- end]]
[[- end]][[end]]
[[- with .Tool "node" "npm"]]
      - uses: actions/setup-node@v7
        with:
          node-version: [[quote (or .Exact .Range "lts/*")]]
[[- end]]
[[- if .Tool "yarn"]]
      - run: npm install --global --force corepack && corepack enable yarn
[[- end]]
[[- range .Each "pnpm" "bun" "deno"]]
      - run: npm install --global [[.Name]][[with .Exact]]@[[.]][[end]]
[[- end]]
[[- with .Tool "python"]]
      - uses: actions/setup-python@v7
        with:
          python-version: [[quote (or .Exact .Range "3.x")]]
[[- end]]
[[- range .Each "uv" "poetry" "pdm" "pipenv" "hatch"]]
      - run: pipx install [[.Name]]
[[- end]]
[[- /* GitHub's image has rustup, which follows rust-toolchain.toml. */]]
[[- with .Tool "rust"]][[with .Exact]]
      - run: rustup default [[.]]
[[- end]][[end]]
[[- with .Tool "java"]]
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: [[quote (or .Exact "21")]]
[[- end]]
[[- with .Tool "ruby"]]
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: [[quote (or .Exact "ruby")]]
[[- end]]
[[- with .Tool "php" "composer"]]
      - uses: shivammathur/setup-php@v2
        with:
          php-version: [[quote (or .Exact "latest")]]
[[- end]]
[[- range .Unmet]]
      # Add here, if the tests need it: [[.]]
[[- end]]
      - run: runner setup
      - run: runner prove format=github
