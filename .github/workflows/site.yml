# Publishes the static site with GitHub Pages. docs/site.md gives the steps.
name: Site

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
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: Refuse decks in a public repository
        if: ${{ hashFiles('decks/**') != '' && !github.event.repository.private }}
        run: |
          echo "::error::Everyone can read decks/ here, with its notes and whole tables. See docs/site.md."
          exit 1
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/cache@v5
        with:
          path: ~/.cache/svmviz
          key: runtime-${{ hashFiles('svmviz/site/runtime.py') }}
      - run: make site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
