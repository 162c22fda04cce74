# shellcheck shell=bash
# How check-windows announces a step, and stops at the first thing that does not hold.

step() { echo "== $*"; }

fail() {
  echo "check-windows: $*" >&2
  exit 1
}

# expect WHAT COMMAND...
expect() {
  "${@:2}" || fail "expected that $1"
  echo "   ok: $1"
}

not() { ! "$@"; }

quietly() { "$@" &>/dev/null; }

# soon COMMAND...: true once the command is, within a minute.
soon() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.25
  done
}

# cached FOLDER RECIPE COMMAND...: makes the folder afresh, unless the same recipe made it.
cached() {
  [[ -d $1 && -f $1.recipe && $(<"$1.recipe") == "$2" ]] && return
  rm -rf --one-file-system "$1" "$1.recipe"
  "${@:3}"
  echo "$2" >"$1.recipe"
}
