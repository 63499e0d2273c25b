i18n.gettext(meson.project_name(), preset: 'glib', args: '--keyword=NP_:1,2')
