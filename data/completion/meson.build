foreach name : ['reviewer', 'reviewer-cli']
  install_data(name + '.bash', rename: name, install_dir: datadir / 'bash-completion/completions')
  install_data(name + '.fish', install_dir: datadir / 'fish/vendor_completions.d')
  install_data(name + '.zsh', rename: '_' + name, install_dir: datadir / 'zsh/site-functions')
endforeach
