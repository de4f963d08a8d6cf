# Copy this file to .github/workflows/trainium.yml in the repository that has your models.txt and
# trainium.json. docs/check-a-fleet.md tells how to make those two.
name: Trainium

on:
  schedule:
    - cron: "17 6 * * 1" # Every Monday, since the results change even if your list does not.
  pull_request:
    paths: [models.txt, trainium.json]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install trainium-lookup
        env:
          # Set this variable of the repository to what pip should install, such as git+URL@COMMIT.
          SOURCE: ${{ vars.TRAINIUM_LOOKUP_SOURCE }}
        run: pipx install "${SOURCE:?Set the variable TRAINIUM_LOOKUP_SOURCE}"
      - name: Fail if a model lost its pass, and show the plan
        env:
          HF_TOKEN: ${{ secrets.HF_TOKEN }} # Optional.
        run: |
          trainium-lookup check --file models.txt --baseline trainium.json \
            --format markdown >> "$GITHUB_STEP_SUMMARY"
