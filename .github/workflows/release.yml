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
  test:
    uses: ./.github/workflows/test.yml

  # The program, the C library with its C# and Lua packages, and the wheel.
  native:
    strategy:
      matrix:
        include:
          # What is built on an older Linux also runs on a newer one.
          - { os: ubuntu-22.04, platform: linux-x86_64 }
          - { os: ubuntu-22.04-arm, platform: linux-aarch64 }
          - { os: macos-latest, platform: macos-aarch64 }
          - { os: macos-15-intel, platform: macos-x86_64 }
          - { os: windows-latest, platform: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup default 1.95
      - run: cargo xtask program
      - run: cargo xtask c
      - run: cargo xtask wheel
      - name: Try the program and the wheel
        run: |
          target/dist/tablecast-program/tablecast roll tavern
          python -m pip install --no-index target/dist/*.whl
          python -c "import tablecast; print(tablecast.Roller(tablecast.Library()).roll('2d6').text)"
      - name: Pack each folder
        working-directory: target/dist
        env:
          PLATFORM: ${{ matrix.platform }}
        run: |
          for folder in */; do
            name=${folder%/}
            if [ "$RUNNER_OS" = Windows ]; then 7z a "$name-$PLATFORM.zip" "$name"; else tar czf "$name-$PLATFORM.tar.gz" "$name"; fi
            rm -r "$name"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.platform }}
          path: target/dist/*

  # The npm package, the page and the extension are the same for every platform.
  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup default 1.95
      - run: cargo xtask npm
      - run: cargo xtask web
      - run: cargo xtask vscode
      - uses: actions/upload-artifact@v4
        with:
          name: download-portable
          path: target/dist/*
      - run: mkdir target/site && cp target/dist/tablecast.html target/site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  release:
    needs: [test, native, portable]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: [test, portable]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
