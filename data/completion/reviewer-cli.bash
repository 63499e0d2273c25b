# shellcheck shell=bash
# The program knows its own commands, so it is asked.

_reviewer_cli() {
  local word words=() answer

  # Bash makes three words of --flag=value.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || words+=("$word")
  done
  mapfile -t answer < <("${1/#\~\//$HOME/}" --complete "${words[@]}" "$2" 2>/dev/null)

  COMPREPLY=()
  case ${answer[0]:-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    words) for word in "${answer[@]:1}"; do COMPREPLY+=("${word%%$'\t'*}"); done ;;
  esac
}

complete -F _reviewer_cli reviewer-cli
