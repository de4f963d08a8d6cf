name: Publish

on:
  schedule:
    - cron: "37 3 * * *"
  workflow_dispatch:
    inputs:
      allow_removed:
        description: Let the pull drop stacks that the published site has
        type: boolean
        default: false

permissions: {}

# One at a time, because each run follows on from the snapshot that the last one published.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install
        run: |
          python3 -m venv .venv
          .venv/bin/pip install --quiet --constraint constraints.txt .
          echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      - name: Find the site's address
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          url=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)
          echo "SITE_URL=$url" >> "$GITHUB_ENV"
      # If this fails, nothing is deployed: the last good site stays up, and the run is red.
      - name: Pull
        env:
          HF_TOKEN: ${{ secrets.HF_TOKEN }}
          ALLOW_REMOVED: ${{ inputs.allow_removed && 'yes' || '' }}
        run: trainium-lookup pull --restore "$SITE_URL" ${ALLOW_REMOVED:+--allow-removed}
      - name: Build
        run: trainium-lookup build --offline --site-url "$SITE_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
          # Such as .well-known, which the action would drop.
          include-hidden-files: true

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
