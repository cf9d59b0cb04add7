# Shows style findings beside the code of each push. Save it as .github/workflows/style.yml.
name: Style

on: push

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      # Name a release in place of latest, so that the findings stay the same all term.
      - run: go install github.com/traitlens/traitlens/server/cmd/traitlens@latest
      # With --exit-zero the findings are shown, and the run does not fail.
      - run: traitlens check --format github
