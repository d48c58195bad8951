# Set HOLDSHORT_REPOSITORY to the URL of your copy of holdshort. A job named `plan` keeps
# envs/prod/tfplan as an artifact; it holds secrets, so give it `access: none`.
plan-check:
  stage: test
  needs: [plan]
  image: debian:stable
  before_script:
    - apt-get update -qq && apt-get install -qq --yes git make ca-certificates
    - git clone --depth 1 "$HOLDSHORT_REPOSITORY" /tmp/holdshort
    - /tmp/holdshort/scripts/setup build && make -C /tmp/holdshort install
  script:
    - holdshort plan-check --tier protected --cwd envs/prod tfplan
  # An ask passes with a warning; a block or an error fails the pipeline.
  allow_failure:
    exit_codes: [4]
