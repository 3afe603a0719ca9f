name: Release

on:
  push:
    tags: ["*"]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[test,exe]"
      - if: runner.os == 'Windows'
        run: |
          python scripts/build_exe.py
          echo "MTGO2MTGR_EXE=$GITHUB_WORKSPACE/dist/mtgo2mtgr.exe" >> "$GITHUB_ENV"
      - run: python -m pytest
      - if: runner.os == 'Windows'
        uses: actions/upload-artifact@v4
        with:
          name: exe
          path: dist/mtgo2mtgr.exe

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: exe
      - run: gh release create "$GITHUB_REF_NAME" mtgo2mtgr.exe --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
