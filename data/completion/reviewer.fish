complete -c reviewer -s p -l project -x -a '(__fish_complete_directories)' \
    -d 'Open the project in this folder'
complete -c reviewer -l demo -d 'Open a project of invented documents'
complete -c reviewer -l version -d 'Print the version'
complete -c reviewer -l help -d 'List the options'
