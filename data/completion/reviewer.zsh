#compdef reviewer

_arguments \
  '(-p --project)'{-p,--project=}'[open the project in this folder]:folder:_files -/' \
  '--demo[open a project of invented documents]' \
  '(- *)--version[print the version]' \
  '(- *)--help[list the options]' \
  '*:file:_files'
