# The program knows its own commands, so it is asked.

function __reviewer_cli_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l answer (reviewer-cli --complete $words[2..] "$typed" 2>/dev/null)

    switch "$answer[1]"
        case files
            __fish_complete_path "$typed"
        case folders
            __fish_complete_directories "$typed"
        case words
            string join \n -- $answer[2..]
    end
end

complete --command reviewer-cli --no-files --arguments '(__reviewer_cli_complete)'
