# shellcheck shell=bash
# What try-prefix and try-flatpak share: a desktop of their own, and the checks that any
# installation must pass. They define cli and gui, which run the two programs.

# shellcheck source=build-aux/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../build-aux/common.sh"
# shellcheck source=tests/install/tap.sh
source "$source_dir/tests/install/tap.sh"

app_id=org.example.Reviewer
demo=$source_dir/data/demo

desktop_requirements=(
  'xvfb           program xvfb-run'
  'xauth          program xauth'
  'xdotool        program xdotool'
  'dbus           program dbus-run-session'
  'libglib2.0-bin program gio'
  'jq             program jq'
  'poppler-utils  program pdftoppm'
)

# on_new_desktop HOME SHARE COMMAND...
# With a new home folder, a display, and a bus that finds the services in SHARE.
on_new_desktop() {
  local top status=0

  require "${desktop_requirements[@]}"
  top=$(mktemp -d -p /var/tmp)
  rm -rf "$1"
  mkdir -m 700 "$1" "$top/run"

  env -u XDG_CONFIG_HOME -u XDG_DATA_HOME -u XDG_CACHE_HOME -u WAYLAND_DISPLAY \
    -u REVIEWER_MODEL_SERVER --chdir="$1" HOME="$1" XDG_RUNTIME_DIR="$top/run" \
    XDG_DATA_DIRS="$2:/usr/share" LANG=C.UTF-8 GSK_RENDERER=cairo GTK_A11Y=none GIO_USE_VFS=local \
    REVIEWER_LOCAL_SERVERS= \
    xvfb-run --auto-servernum --server-args='-screen 0 1280x900x24 -noreset' \
    dbus-run-session -- "${@:3}" 2>"$top/log" || status=$?

  ((status == 0)) || tail -n 30 "$top/log" >&2
  # The document portal unmounts its folder a moment after the bus has ended.
  eventually rm -rf --one-file-system "$top" 2>/dev/null
  return "$status"
}

eventually() {
  local end=$((SECONDS + 180))

  until "$@"; do
    ((SECONDS < end)) || return
    sleep 1
  done
}

# list_is FILTER JSON [FLAG...]
list_is() {
  [[ $(cli "${@:3}" list --json | jq --compact-output "sort_by(.id) | $1") == "$2" ]]
}

# Page check settles only the third of the four transactions that follow the regular vendors'.
has_demo_outcomes() {
  local states='map(.state) + ["waiting_for_person", "waiting_for_person", "exported", "waiting_for_person"]'

  list_is 'map(.state)' "$(jq --compact-output "$states" "$demo/expected.json")" --project "$1"
}

has_windows() {
  [[ $(xdotool search --onlyvisible --class reviewer | wc -l) == "$1" ]]
}

quit_app() {
  gapplication action "$app_id" quit
  eventually has_windows 0
}

# shows_values_of NAME ID [FLAG...]
# Of a demo document that has no error planted in its extraction file.
shows_values_of() {
  cli "${@:3}" show "$2" --json | jq --exit-status --slurpfile all "$demo/expected.json" --arg name "$1" \
    '.state == "exported" and (.documents[0].fields.total.value == $all[0][$name].fields.total)
     and all(.activity[]; tostring | contains("without an extraction") | not)'
}

# These keep their projects in the folder that they are given.

check_demo_in_terminal() {
  cli --project "$1/terminal" demo
  has_demo_outcomes "$1/terminal"
}

check_demo_in_window() {
  gui --project "$1/window" --demo &
  eventually has_windows 1
  eventually has_demo_outcomes "$1/window"
  quit_app
  wait $!
}

prepare_project() {
  cli "$@" config set steps.agent.runner '"page_check"'
  cli "$@" config publish
}

# With no extraction file, the values can come only from OCR.
check_scan() {
  pdftoppm -r 200 -gray -png -singlefile "$demo/01-larkmoor.pdf" "$1/scan"
  cli --project "$1/scans" init
  prepare_project --project "$1/scans"
  cli --project "$1/scans" import "$1/scan.png"
  cli --project "$1/scans" run
  cli --project "$1/scans" show 1 --json | jq --exit-status \
    '.documents[0].fields | .total.value == "798.48" and .invoice_number.value == "LP-20417"'
}

# check_open_with DESKTOP_FILE
# The first file starts the app, and the second goes to the same window.
check_open_with() {
  gio mime application/pdf | grep -F "$app_id.desktop"
  prepare_project
  cp "$demo"/{01-larkmoor,02-kranichtal}.pdf "$HOME"
  gio launch "$1" "$HOME/01-larkmoor.pdf"
  eventually list_is length 1
  gio launch "$1" "$HOME/02-kranichtal.pdf"
  eventually list_is length 2
  eventually has_windows 1
  quit_app
}
