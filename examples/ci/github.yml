# Set the repository variable HOLDSHORT_REPOSITORY to OWNER/NAME of your copy of holdshort.
name: Plan
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.HOLDSHORT_REPOSITORY }}
          path: holdshort
      - uses: hashicorp/setup-terraform@v3
      - run: terraform init && terraform plan -out=tfplan
        working-directory: envs/prod
      - uses: ./holdshort
        id: check
        with:
          plan: tfplan
          working-directory: envs/prod
          tier: protected
          fail-on: block
          trust-config: false
          comment: true
      - if: steps.check.outputs.verdict == 'ask' && steps.check.outputs.exit-code == '4'
        env:
          SUMMARY: ${{ steps.check.outputs.summary }}
        run: echo "::notice::$SUMMARY"
