# The README's two commands on each system. Tests that need the public data sets, a model, a
# browser or OpenSearch skip here; .ci/run runs those, on Linux.
name: tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y tesseract-ocr
      - if: runner.os == 'macOS'
        run: brew install tesseract
      - if: runner.os == 'Windows'
        run: choco install -y --no-progress tesseract
      - name: Install, and run the demo
        run: python -m pip install . && nazeer demo
      - name: Run the tests
        run: python -m pip install -e ".[test,mcp]" && python -m pytest
