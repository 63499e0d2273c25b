#compdef reviewer-cli
# The program knows its own commands, so it is asked.

local -a before answer
before=("${(@Q)words[2,CURRENT-1]}")
if compset -P 1 '--[^=]#='; then
  before+=("${IPREFIX%=}")
fi
answer=("${(@f)$(${~words[1]} --complete "${before[@]}" "$PREFIX" 2>/dev/null)}")

case $answer[1] in
  files) _files ;;
  folders) _files -/ ;;
  words)
    answer=("${(@)answer[2,-1]/$'\t'/:}")
    _describe argument answer
    ;;
esac
