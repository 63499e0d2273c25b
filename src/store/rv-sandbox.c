/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-sandbox.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "core/rv-error.h"

gboolean
rv_sandbox_is_on (void)
{
  return g_strcmp0 (g_getenv ("FLATPAK_ID"), APP_ID) == 0;
}

/* The portal's paths are MOUNT/ID/NAME. Flatpak links the usual mount to one of its own. */
static const char *
skip_portal (const char *path)
{
  g_autofree char *usual = g_build_filename (g_get_user_runtime_dir (), "doc/", NULL);
  const char *mount = g_str_has_prefix (path, usual) ? usual : "/run/flatpak/doc/";
  const char *slash = g_str_has_prefix (path, mount) ? strchr (path + strlen (mount), '/') : NULL;

  return slash != NULL ? slash + 1 : NULL;
}

const char *
rv_sandbox_shorten_path (const char *path)
{
  const char *rest = skip_portal (path);

  return rest != NULL ? rest : path;
}

/* Whether @path is on the sandbox's own root file system, and not on a mount that the sandbox was
 * given. The root, and with it the home folder, can be written, but is thrown away when the program
 * ends. */
static gboolean
is_on_root (const char *path)
{
  g_autofree char *existing = g_canonicalize_filename (path, NULL);
  GStatBuf root, status;

  while (g_stat (existing, &status) != 0)
    {
      g_autofree char *missing = existing;

      existing = g_path_get_dirname (missing);
    }
  return g_stat ("/", &root) == 0 && status.st_dev == root.st_dev;
}

gboolean
rv_sandbox_check_path (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!rv_sandbox_is_on () || !is_on_root (path))
    return TRUE;

  return rv_fail (error, RV_ERROR_REFUSED,
                  _ ("“%s” is outside Reviewer’s sandbox. To let it in: flatpak override --user "
                     "--filesystem=FOLDER %s"),
                  name, APP_ID);
}

/* A project cannot be behind the document portal. Older portals refuse every file lock. Newer ones
 * take all locks as one process, so that no lock excludes another, and two writers would damage the
 * database. */
gboolean
rv_sandbox_check_project_dir (const char *dir, GError **error)
{
  g_autofree char *name = g_filename_display_basename (dir);

  if (skip_portal (dir) == NULL)
    return rv_sandbox_check_path (dir, error);

  return rv_fail (error, RV_ERROR_REFUSED,
                  _ ("A project needs direct access to its folder, “%s”. To give it, run this and "
                     "start Reviewer again: flatpak override --user --filesystem=FOLDER %s"),
                  name, APP_ID);
}
