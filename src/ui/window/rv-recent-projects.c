/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-recent-projects.h"

#include "ui/rv-widgets.h"

#define RECENT_KEY "recent-projects"
#define MAX_RECENT 6

static GStrv
read_recent (GSettings *settings)
{
  GStrv dirs;

  g_settings_get (settings, RECENT_KEY, "^aay", &dirs);
  return dirs;
}

/* Two projects of one name are told apart by the folders that hold them. */
static char *
name_project (GStrv dirs, const char *dir)
{
  g_autofree char *name = g_filename_display_basename (dir);
  g_autofree char *parent = g_path_get_dirname (dir);
  g_autofree char *parent_name = g_filename_display_basename (parent);

  for (char **other = dirs; *other != NULL; other++)
    {
      g_autofree char *other_name = g_filename_display_basename (*other);

      if (*other != dir && g_str_equal (name, other_name))
        return g_strdup_printf ("%s (%s)", name, parent_name);
    }
  return g_steal_pointer (&name);
}

/* The menu leaves out the window's own project, whose folder is in the menu's object data. */
static void
fill_menu (GSettings *settings, const char *key, GMenu *menu)
{
  g_auto (GStrv) dirs = read_recent (settings);

  g_menu_remove_all (menu);
  for (char **dir = dirs; *dir != NULL; dir++)
    if (!g_str_equal (*dir, g_object_get_data (G_OBJECT (menu), "own-dir")))
      {
        g_autofree char *name = name_project (dirs, *dir);

        rv_menu_append_text (menu, name, "win.open-recent", g_variant_new_bytestring (*dir));
      }
}

static void
set_recent (GSettings *settings, const char *dir, gboolean is_first)
{
  g_auto (GStrv) dirs = read_recent (settings);
  const char *kept[MAX_RECENT + 1] = { is_first ? dir : NULL };
  guint n = is_first ? 1 : 0;

  for (char **other = dirs; *other != NULL && n < MAX_RECENT; other++)
    if (!g_str_equal (*other, dir))
      kept[n++] = *other;
  if (!g_strv_equal (kept, (const char *const *) dirs))
    g_settings_set (settings, RECENT_KEY, "^aay", kept);
}

static void
on_opened (RvWorkspace *workspace, GSettings *settings)
{
  if (rv_workspace_get_error (workspace) == NULL && !rv_workspace_is_demo (workspace) &&
      rv_workspace_get_trial (workspace) == NULL)
    set_recent (settings, rv_workspace_get_dir (workspace), TRUE);
}

void
rv_recent_projects_track (GSettings *settings, RvWorkspace *workspace, GMenu *menu)
{
  g_object_set_data_full (G_OBJECT (menu), "own-dir", g_strdup (rv_workspace_get_dir (workspace)),
                          g_free);
  g_signal_connect_object (workspace, "opened", G_CALLBACK (on_opened), settings, 0);
  g_signal_connect_object (settings, "changed::" RECENT_KEY, G_CALLBACK (fill_menu), menu, 0);
  fill_menu (settings, RECENT_KEY, menu);
}

void
rv_recent_projects_forget (GSettings *settings, const char *dir)
{
  set_recent (settings, dir, FALSE);
}
