name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run

  linux:
    runs-on: ubuntu-latest
    # The oldest Ubuntu that Qt supports, since a build needs the glibc of the system that made it.
    container: ubuntu:22.04
    timeout-minutes: 30
    env:
      DEBIAN_FRONTEND: noninteractive
      # The Pythons that the runner has in its cache need the runner's own glibc.
      AGENT_TOOLSDIRECTORY: /opt/tools
    steps:
      - name: Install what Python and the smoke test need
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends ca-certificates fonts-dejavu-core libexpat1 libsqlite3-0 lsb-release
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/build.py --glibc 2.35
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: dist/ls-sheet-*.tar.gz
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/run.py --tests
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/build.py
      - name: Try the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: python tests/packaging/try_installer.py (Get-Item dist/ls-sheet-*-setup.exe).FullName
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: |
            dist/ls-sheet-*.zip
            dist/ls-sheet-*-setup.exe
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [check, linux, desktop]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the program's version
        run: ls dist/ls-sheet-"${GITHUB_REF_NAME#v}"-*
      - name: Attach the builds to the release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
