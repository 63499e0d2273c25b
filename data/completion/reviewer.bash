# shellcheck shell=bash

_reviewer() {
  COMPREPLY=()
  if [[ $3 == --project || $3 == -p ]]; then
    compopt -o dirnames
  elif [[ $2 == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W '--project --demo --version --help' -- "$2")
  else
    compopt -o default
  fi
}

complete -F _reviewer reviewer
