# From a tag such as v0.2.0: an archive for each system, and the site. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # This is `rust-version` of Cargo.toml. A newer clippy has new lints, which would fail the tests.
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    container: rust:1.95.0-bookworm
    permissions:
      contents: read
      pages: read
    outputs:
      site: ${{ steps.pages.outputs.base_url }}/
    steps:
      - uses: actions/checkout@v4
      - id: pages
        uses: actions/configure-pages@v5
      - name: The tag names the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - run: scripts/test

  archive:
    needs: test
    strategy:
      matrix:
        include:
          # A program runs only with a C library as new as the one it was built with, so an older one is chosen.
          - { system: ubuntu-24.04, container: "rust:1.95.0-bookworm" }
          - { system: windows-2025 }
          - { system: macos-15 }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    env:
      LATCHKEY_SITE: ${{ needs.test.outputs.site }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: scripts/package dist
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: dist

  site:
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: scripts/web site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - run: zip -qr latchkey-site.zip site
      - uses: actions/upload-artifact@v4
        with:
          name: archive-site
          path: latchkey-site.zip

  publish:
    needs: [archive, site]
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      contents: write
      pages: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
          path: dist
      - uses: actions/deploy-pages@v4
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
