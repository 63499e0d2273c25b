demo_resources = gnome.compile_resources('demo-resources', 'demo' / 'demo.gresource.xml',
  source_dir: 'demo',
  c_name: 'rv_demo',
)

# The folder is read at each build, so that a new pack needs no change here.
language_packs = custom_target(
  output: 'packs.compiled',
  command: [
    find_program('../build-aux/compile-languages'),
    '@OUTPUT@',
    meson.current_source_dir() / 'languages',
  ],
  build_always_stale: true,
)
language_resources = gnome.compile_resources('language-resources', 'languages.gresource.xml',
  dependencies: language_packs,
  c_name: 'rv_languages',
)

po_files = []
foreach code : fs.read('../po/LINGUAS').split()
  po_files += files('../po' / code + '.po')
endforeach
translations = custom_target(
  output: 'translations.json',
  input: po_files,
  command: [
    find_program('../build-aux/compile-translations'),
    '@OUTPUT@',
    find_program('msgfmt'),
    '@INPUT@',
  ],
)
translation_resources = gnome.compile_resources('translation-resources',
  'translations.gresource.xml',
  dependencies: translations,
  c_name: 'rv_translations',
)

datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

configure_file(
  input: app_id + '.service.in',
  output: app_id + '.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: datadir / 'dbus-1/services',
)

subdir('completion')

desktop_file_validate = find_program('desktop-file-validate', required: false)
if desktop_file_validate.found()
  test('desktop-file', desktop_file_validate, args: desktop_file, suite: 'data')
endif

appstreamcli = find_program('appstreamcli', required: false)
if appstreamcli.found()
  test('metainfo', appstreamcli, args: ['validate', '--no-net', metainfo_file], suite: 'data')
endif

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')

# For running uninstalled.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
)
