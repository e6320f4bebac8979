name: Keelson check
description: Reviews a change for tests made to pass, runs the project's checks, and binds the result to the tree.
branding:
  icon: anchor
  color: blue

inputs:
  base:
    description: The commit that the change started from. The default is the pull request's base. For a push, it is where the branch parted from the default branch, or on that branch the commit before the push.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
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
        PUSHED_FROM: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        has() { git rev-parse --verify --quiet --end-of-options "$1^{commit}" >/dev/null; }
        is_shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
        give_up() {
          echo "::error title=Keelson::The base of this change cannot be fetched, so nothing was checked. A force push may have removed it, or the job may have no credentials to fetch with. Check out with fetch-depth: 0, or set the input 'base'."
          echo "The base was: $1" | tr -d ':' >&2
          exit 2
        }

        base="$INPUT_BASE"
        # A later push must not pass on its own while an earlier one of the branch is broken.
        if [ -z "$base" ] && [ -n "$DEFAULT_BRANCH" ] && [ "$GITHUB_REF" != "refs/heads/$DEFAULT_BRANCH" ]; then
          base="$DEFAULT_BRANCH"
          if has "origin/$base"; then base="origin/$base"; fi
        fi
        base="${base:-$PUSHED_FROM}"
        head="$(git rev-parse HEAD)"
        if [[ "$base" =~ ^0*$ ]]; then
          # A scheduled run has no commit before it, nor has a repository's first push.
          has 'HEAD^' || ! is_shallow || git fetch --quiet --no-tags --deepen=1 origin "$head" || give_up 'HEAD^'
          if has 'HEAD^'; then base='HEAD^'; else base="$(git hash-object -t tree /dev/null)"; fi
        else
          if ! has "$base"; then
            depth=()
            if is_shallow; then depth=(--depth=1); fi
            git fetch --quiet --no-tags "${depth[@]}" --end-of-options origin "$base" || give_up "$base"
            base=FETCH_HEAD
          fi
          base="$(git rev-parse --verify --end-of-options "$base^{commit}")"
          # Without the commit where they parted, what the base has gained since would look like a removal.
          for deeper in --deepen=50 --deepen=500 --unshallow; do
            if ! is_shallow || git merge-base "$base" HEAD >/dev/null; then break; fi
            git fetch --quiet --no-tags "$deeper" origin "$base" "$head" || break
          done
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
