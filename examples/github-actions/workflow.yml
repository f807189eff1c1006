# Copy this to .github/workflows/, with eval.yaml and baseline.json at the root of your repository.
# Set the variables TRIALGATE_REPOSITORY (owner/name) and TRIALGATE_COMMIT to the Trialgate that you use.
name: Release gate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.TRIALGATE_REPOSITORY }}
          ref: ${{ vars.TRIALGATE_COMMIT }}
          path: .tools/trialgate
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Put Trialgate on the PATH
        run: echo "$GITHUB_WORKSPACE/.tools/trialgate" >> "$GITHUB_PATH"

      # Only pass and ungated exit 0, so an inconclusive run stops the release too.
      - name: Decide
        run: trialgate run eval.yaml --baseline baseline.json

      # The reports matter most when the gate has said no.
      - name: Write the reports
        if: ${{ !cancelled() }}
        run: |
          trialgate report latest --format markdown >> "$GITHUB_STEP_SUMMARY"
          trialgate report latest --format junit -o reports/junit.xml
          trialgate report latest --format html -o reports/report.html
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: trialgate-reports
          path: reports/
