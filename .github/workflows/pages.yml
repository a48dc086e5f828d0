# Puts the site on GitHub Pages. docs/slides-and-site.md explains its three variables.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    # Until the lecturer has named the students' copy, a push publishes nothing.
    if: vars.STUDENT_REPOSITORY != '' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      REPOSITORY: ${{ vars.STUDENT_REPOSITORY }}
      LESSONS: ${{ vars.LESSONS }}
      HOMEWORK: ${{ vars.HOMEWORK }}
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - name: Download Python for the browser
        run: |
          curl -fsSL -o "$RUNNER_TEMP/pyodide.tar.bz2" \
            https://github.com/pyodide/pyodide/releases/download/0.27.7/pyodide-0.27.7.tar.bz2
          tar -xjf "$RUNNER_TEMP/pyodide.tar.bz2" -C "$RUNNER_TEMP"
      - name: Build the site
        run: |
          options=(--pyodide "$RUNNER_TEMP/pyodide")
          if [ -n "$REPOSITORY" ]; then options+=(--repository "$REPOSITORY"); fi
          if [ -n "$LESSONS" ]; then options+=(--lessons "$LESSONS"); fi
          if [ -n "$HOMEWORK" ]; then options+=(--homework "${HOMEWORK#none}"); fi
          uv run --extra lecturer python -m publish site "$RUNNER_TEMP/site" "${options[@]}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
