# shellcheck shell=bash
# Checks that report in TAP.

n_checks=0
n_failed=0

# check NAME COMMAND...
# The command runs in a subshell, and fails at its first error. Its output is shown if it does.
check() {
  local log status

  log=$(mktemp)
  set +e
  (
    set -ex
    "${@:2}"
  ) &>"$log"
  status=$?
  set -e

  if ((status == 0)); then
    echo "ok $((++n_checks)) $1"
  else
    echo "not ok $((++n_checks)) $1"
    tail -n 30 "$log" | sed 's/^/# /'
    n_failed=$((n_failed + 1))
  fi
  rm "$log"
}

# fails_with TEXT COMMAND...
fails_with() {
  local output

  if output=$(set +x && "${@:2}" 2>&1); then
    return 1
  fi
  [[ $output == *"$1"* ]]
}

finish_checks() {
  echo "1..$n_checks"
  ((n_failed == 0))
}
