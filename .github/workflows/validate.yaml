name: Validate
on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1"
permissions:
  contents: read

jobs:
  hassfest:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .github/stamp-manifest
      - uses: home-assistant/actions/hassfest@master

  hacs:
    # HACS reads the repository through GitHub's API, so it sees the manifest as committed.
    runs-on: ubuntu-24.04
    steps:
      - uses: hacs/action@main
        with:
          category: integration
