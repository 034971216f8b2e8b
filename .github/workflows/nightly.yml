name: Nightly campaign

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  campaign:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install .
      # A cache cannot be changed, so each run saves a new one and starts from the latest.
      - uses: actions/cache/restore@v5
        with:
          path: corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - run: vasyuki fuzz --time 1200 --corpus corpus --out report/campaign
      - run: vasyuki fuzz --self-check --out report/self-check
      # A night with findings is the one whose corpus matters most.
      - if: always()
        uses: actions/cache/save@v5
        with:
          path: corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v6
        with:
          name: report
          path: report
