# Copy this to .github/workflows/, with this folder's other files at the root of your repository.
name: Release gate

on:
  pull_request:
  push:
    branches: [main]
    tags: ['v*']

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  TRIALGATE_ARCHIVE: ${{ vars.TRIALGATE_ARCHIVE }}
  TRIALGATE_STORE: ${{ vars.TRIALGATE_STORE }}

jobs:
  pull-request:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
      - name: Install Trialgate
        run: |
          mkdir "$RUNNER_TEMP/trialgate"
          curl -fsSL "$TRIALGATE_ARCHIVE" | tar -xz -C "$RUNNER_TEMP/trialgate" --strip-components 1
          echo "$RUNNER_TEMP/trialgate/bin" >> "$GITHUB_PATH"
      # Only pass and ungated exit 0, so an inconclusive run fails the job too.
      - name: Decide quickly
        run: sh gate.sh --quick --baseline branch:main
        env:
          PGPASSWORD: ${{ secrets.PGPASSWORD }}
      - name: Comment
        if: ${{ !cancelled() }}
        run: python3 comment.py
        env:
          COMMENT_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: {name: reports, path: reports/}

  main:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Install Trialgate
        run: |
          mkdir "$RUNNER_TEMP/trialgate"
          curl -fsSL "$TRIALGATE_ARCHIVE" | tar -xz -C "$RUNNER_TEMP/trialgate" --strip-components 1
          echo "$RUNNER_TEMP/trialgate/bin" >> "$GITHUB_PATH"
      - name: Decide, and become the baseline
        run: sh gate.sh --baseline branch:main
        env:
          PGPASSWORD: ${{ secrets.PGPASSWORD }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: {name: reports, path: reports/}

  release:
    if: startsWith(github.ref, 'refs/tags/')
    runs-on: ubuntu-latest
    # Keep RECEIPT_KEY in this environment, so that no pull request can read it.
    environment: release
    steps:
      - uses: actions/checkout@v5
      - name: Install Trialgate
        run: |
          mkdir "$RUNNER_TEMP/trialgate"
          curl -fsSL "$TRIALGATE_ARCHIVE" | tar -xz -C "$RUNNER_TEMP/trialgate" --strip-components 1
          echo "$RUNNER_TEMP/trialgate/bin" >> "$GITHUB_PATH"
      - name: Decide on every case of the approved manifest
        run: sh gate.sh --manifest manifest.json --holdout --baseline branch:main
        env:
          PGPASSWORD: ${{ secrets.PGPASSWORD }}
      - name: Promote and sign
        run: |
          trialgate promote "$(cat reports/run-id)" --approver "$GITHUB_ACTOR"
          trialgate receipt "$(cat reports/run-id)" --key <(printenv RECEIPT_KEY) -o reports/receipt.json
        env:
          PGPASSWORD: ${{ secrets.PGPASSWORD }}
          RECEIPT_KEY: ${{ secrets.RECEIPT_KEY }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: {name: reports, path: reports/}

  deploy:
    needs: release
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Install Trialgate
        run: |
          mkdir "$RUNNER_TEMP/trialgate"
          curl -fsSL "$TRIALGATE_ARCHIVE" | tar -xz -C "$RUNNER_TEMP/trialgate" --strip-components 1
          echo "$RUNNER_TEMP/trialgate/bin" >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v7
        with: {name: reports, path: reports/}
      - name: Verify, with no store and no secret
        run: trialgate verify eval.yaml --receipt reports/receipt.json --public-key receipt.pub
      # Your deployment goes here.
