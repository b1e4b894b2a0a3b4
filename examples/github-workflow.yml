# Copy this file to .github/workflows/, and change the paths to those of your rules and baseline.
name: sharding rules

on: [pull_request]

permissions:
  contents: read

jobs:
  prove:
    runs-on: ubuntu-latest
    env:
      VERISPMD_CACHE_DIR: .verispmd-cache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -r requirements.txt  # which pins verispmd
      - uses: actions/cache@v4
        with:
          path: .verispmd-cache
          key: verispmd-${{ github.sha }}
          restore-keys: verispmd-
      - run: verispmd prove my_rules.py --baseline verispmd-baseline.json --github --html report.html
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: verispmd-report
          path: report.html
