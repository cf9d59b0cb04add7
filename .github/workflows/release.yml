# A tag such as v0.1.0 makes a draft release. A run by hand only builds the files.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version editors/vscode/package.json)"
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Install zig, without the rest of its environment on PATH
        run: |
          micromamba create --yes --prefix "$RUNNER_TEMP/zig" --override-channels --channel conda-forge zig=0.15
          sudo ln -s "$RUNNER_TEMP/zig/bin/zig" /usr/local/bin/zig
      - run: npm ci --prefix editors/vscode
      - run: go run ./internal/release
      - uses: actions/upload-artifact@v6
        with:
          name: release
          path: dist
      - name: Draft the release
        if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
