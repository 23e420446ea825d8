name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24 }
      - run: sudo env "PATH=$PATH" URFORM_SLOW=1 .ci/run

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, os: ubuntu-22.04 }
          - { name: windows, os: windows-latest }
          - { name: macos, os: macos-latest }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24 }
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes xvfb xauth xdotool
      - run: npm run package
        shell: bash
      - if: runner.os == 'Linux'
        run: sudo apt-get install --yes ./dist/*.deb && npm run smoke -- /opt/Urform
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          if-no-files-found: error
          path: |
            dist/*.AppImage
            dist/*.deb
            dist/*.exe
            dist/*.dmg

  gpu-pack:
    needs: test
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24 }
      - run: npm run gpu-pack
      - uses: actions/upload-artifact@v4
        with:
          { name: gpu-pack, if-no-files-found: error, compression-level: 0, path: dist/urform-gpu-*.tar.gz }

  draft:
    if: github.ref_type == 'tag'
    needs: [package, gpu-pack]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { merge-multiple: true }
      - run: sha256sum -- * > SHA256SUMS && gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
