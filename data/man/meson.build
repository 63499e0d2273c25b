# The options and commands are what the programs' --help says.
man_pages = []
if meson.can_run_host_binaries()
  foreach name, program : {'reviewer': reviewer, 'reviewer-cli': reviewer_cli}
    man_pages += custom_target(
      input: name + '.1.in',
      output: name + '.1',
      command: [find_program('../../build-aux/make-man-page'), program, '@INPUT@'],
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endforeach
endif
