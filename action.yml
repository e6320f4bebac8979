name: Keelson check
description: Reviews a change for tests made to pass, runs the project's checks, and binds the result to the tree.
branding:
  icon: anchor
  color: blue

inputs:
  base:
    description: The commit that the change started from. The default is the pull request's base, or the commit before the push.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  checks:
    description: Commands that must pass, one a line. The default is the project's configured or discovered checks.
    default: ""
  verify:
    description: With "false", the diff is only reviewed and no project code runs.
    default: "true"
  working-directory:
    description: The project's folder.
    default: .

outputs:
  sarif:
    description: The path of the SARIF file.
    value: ${{ steps.check.outputs.sarif }}
  receipt:
    description: The path of the signed receipt, when checks ran.
    value: ${{ steps.check.outputs.receipt }}

runs:
  using: composite
  steps:
    - name: Build Keelson
      shell: bash
      run: node "$GITHUB_ACTION_PATH/tooling/scripts/build.mjs" --quiet

    - name: Check the change
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs arrive as variables: pasted into the script, a branch's name could run as code.
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CHECKS: ${{ inputs.checks }}
        INPUT_VERIFY: ${{ inputs.verify }}
      run: |
        base="$INPUT_BASE"
        # A new branch has no commit before it, and a scheduled run has none at all.
        if [[ "$base" =~ ^0*$ ]]; then
          git rev-parse --verify --quiet 'HEAD^' >/dev/null || git fetch --quiet --no-tags --deepen=1 origin "$(git rev-parse HEAD)"
          base='HEAD^'
        elif ! git rev-parse --verify --quiet --end-of-options "$base^{commit}" >/dev/null; then
          depth=()
          if [ "$(git rev-parse --is-shallow-repository)" = true ]; then depth=(--depth=1); fi
          git fetch --quiet --no-tags "${depth[@]}" --end-of-options origin "$base"
          base="$(git rev-parse FETCH_HEAD)"
        fi

        out="$(mktemp -d "$RUNNER_TEMP/keelson.XXXXXX")"
        args=("--base=$base" --format github --sarif "$out/keelson.sarif" --markdown "$out/summary.md" --receipt "$out/receipt.json")
        if [ "$INPUT_VERIFY" = false ]; then args+=(--no-verify); fi
        while IFS= read -r command; do
          if [[ "$command" =~ [^[:space:]] ]]; then args+=("--check=$command"); fi
        done <<<"$INPUT_CHECKS"

        status=0
        node "$GITHUB_ACTION_PATH/apps/cli/dist/keelson.cjs" check "${args[@]}" || status=$?
        if [ -f "$out/summary.md" ]; then cat "$out/summary.md" >>"$GITHUB_STEP_SUMMARY"; fi
        if [ -f "$out/keelson.sarif" ]; then echo "sarif=$out/keelson.sarif" >>"$GITHUB_OUTPUT"; fi
        if [ -f "$out/receipt.json" ]; then echo "receipt=$out/receipt.json" >>"$GITHUB_OUTPUT"; fi
        exit "$status"
