# shellcheck shell=bash
# Adds up the results of several steps, for scripts/matrix, .ci/run and the like.
#
# EXPECTED_SKIPS has one extended regular expression a line. If it is set, even to nothing, a skip
# that matches none of them is a failure.

passed=0
failed=0
skipped=0
failed_steps=()

fail_step() {
    failed=$((failed + ${2:-1}))
    failed_steps+=("$1")
}

skip_is_expected() {
    [ ! -v EXPECTED_SKIPS ] || grep -aqE -f <(grep . <<<"$EXPECTED_SKIPS") <<<"$1"
}

skip_step() {
    if skip_is_expected "$1"; then
        echo "== $1: skipped"
        skipped=$((skipped + 1))
    else
        fail_step "$1: unexpected skip"
    fi
}

# step NAME COMMAND...: counts the command's own total line, or else its exit status as one result.
step() {
    local name=$1 log status=0 start=$SECONDS
    local total='^([0-9]+) passed, ([0-9]+) failed$' skips='^([0-9]+) skipped$'
    shift
    echo "== $name"
    log=$(mktemp)
    # Only the grand total may look like a total.
    "$@" 2>&1 | tee "$log" | sed -uE "s/$total/passes: \\1, failures: \\2/; s/$skips/skips: \\1/" ||
        status=$?
    if [[ $(grep -aE "$skips" "$log" | tail -n 1) =~ $skips ]]; then
        skipped=$((skipped + BASH_REMATCH[1]))
    fi
    if [[ $(grep -aE "$total" "$log" | tail -n 1) =~ $total ]]; then
        passed=$((passed + BASH_REMATCH[1]))
        if [ "${BASH_REMATCH[2]}" -gt 0 ]; then
            fail_step "$name" "${BASH_REMATCH[2]}"
            status=0
        fi
    elif [ "$status" -eq 0 ]; then
        passed=$((passed + 1))
    fi
    [ "$status" -eq 0 ] || fail_step "$name"
    rm -f "$log"
    echo "== $name took $((SECONDS - start)) s"
}

print_total() {
    [ ${#failed_steps[@]} -eq 0 ] || printf 'Failed: %s\n' "${failed_steps[@]}"
    echo "$skipped skipped"
    echo "$passed passed, $failed failed"
    [ "$failed" -eq 0 ]
}
