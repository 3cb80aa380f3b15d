# Runs the public tests on every push. Open the run's summary page to read the feedback.
name: Public tests

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: public-tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install pytest
        run: python -m pip install --quiet -r requirements.txt
      - name: Run the public tests
        run: python -m _arad.kit.ci github
