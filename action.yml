name: holdshort plan check
description: Rates a saved Terraform or OpenTofu plan, without starting any provider.
branding:
  icon: shield
  color: yellow

inputs:
  plan:
    description: The file from `plan -out` or `show -json`, relative to the working directory.
    required: true
  working-directory:
    description: The folder that the plan would be applied in.
    default: .
  tier:
    description: protected, standard or disposable. By default the folder and the plan decide.
    default: ""
  fail-on:
    description: The mildest verdict that fails the step, which is block, ask or never.
    default: block
  trust-config:
    description: Whether the standard and disposable labels in the checkout's .holdshort.yaml count.
    default: "false"
  comment:
    description: Whether to keep one pull-request comment up to date. Needs write access to pull requests.
    default: "false"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

outputs:
  verdict:
    description: allow, ask or block; error if the plan could not be checked.
    value: ${{ steps.check.outputs.verdict }}
  exit-code:
    description: 0 for allow, 4 for ask, 3 for block and 2 for an error, whatever fail-on says.
    value: ${{ steps.check.outputs.exit-code }}
  summary:
    description: One line with the verdict, the changes and the number of findings.
    value: ${{ steps.check.outputs.summary }}

runs:
  using: composite
  steps:
    - name: Build holdshort
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/setup" build
        make -C "$GITHUB_ACTION_PATH" BUILD="$RUNNER_TEMP/holdshort-build"
    - name: Check the plan
      id: check
      shell: bash
      env:
        INPUT_PLAN: ${{ inputs.plan }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_TIER: ${{ inputs.tier }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_TRUST_CONFIG: ${{ inputs.trust-config }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: |
        "$GITHUB_ACTION_PATH/scripts/github-action" "$RUNNER_TEMP/holdshort-build/holdshort"
