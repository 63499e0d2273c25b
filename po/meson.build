i18n.gettext(meson.project_name(),
  preset: 'glib',
  args: [
    '--keyword=NP_:1,2',
    '--keyword=rv_comment_gettext:2',
    '--keyword=rv_comment_ngettext:2,3',
    '--flag=rv_comment_gettext:2:pass-c-format',
    '--flag=rv_comment_ngettext:2:pass-c-format',
    '--flag=rv_comment_ngettext:3:pass-c-format',
  ],
)
