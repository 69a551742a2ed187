# A tag such as v0.1.0 drafts a release with the command and the Python wheel for each system.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup default 1.95
      - name: Pack the command with its completions and manual
        env:
          FOLDER: termdist-${{ github.ref_name }}-${{ matrix.name }}
        run: |
          cargo install --locked --no-track --path crates/cli --root "$FOLDER"
          mkdir -p dist "$FOLDER/completions"
          for shell in bash zsh fish powershell; do
            "$FOLDER/bin/termdist" completions "$shell" > "$FOLDER/completions/termdist.$shell"
          done
          "$FOLDER/bin/termdist" man --dir "$FOLDER/man"
          cp -r README.md CHANGELOG.md LICENSE-* docs examples "$FOLDER"
          tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
      - name: Build the wheel
        run: |
          python -m pip install maturin
          python -m maturin build --release --locked --manifest-path crates/python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
