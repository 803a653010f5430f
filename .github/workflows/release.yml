# On a tag such as v0.2.0: builds the programs, the wheels and the site, tries each build on its own
# system, and attaches all of it to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      matrix:
        include:
          # The programs need a C library as new as the builder's, so that is an old one.
          - target: x86_64-unknown-linux-gnu
            os: ubuntu-22.04
          - target: aarch64-unknown-linux-gnu
            os: ubuntu-22.04
            packages: gcc-aarch64-linux-gnu libc6-dev-arm64-cross
          - target: x86_64-pc-windows-gnu
            os: ubuntu-22.04
            packages: gcc-mingw-w64-x86-64
          - target: aarch64-apple-darwin
            os: macos-15
          - target: x86_64-apple-darwin
            os: macos-15
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: matrix.packages
        run: sudo apt-get update && sudo apt-get install --yes ${{ matrix.packages }}
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: release/build.sh dist ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm }
          - { target: x86_64-pc-windows-gnu, os: windows-2025 }
          - { target: aarch64-apple-darwin, os: macos-15 }
          - { target: x86_64-apple-darwin, os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: dist
      - run: release/try.sh dist ${{ matrix.target }}

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: release/site.sh dooz-site
      - run: zip -r dooz-site.zip dooz-site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: dooz-site.zip

  draft:
    needs: [try, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "dooz $GITHUB_REF_NAME"
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
