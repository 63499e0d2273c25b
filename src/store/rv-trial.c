/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-trial.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-catalog-file-private.h"
#include "store/rv-folder.h"
#include "store/rv-project-folder.h"
#include "store/rv-project-private.h"

char *
rv_trial_get_dir (RvProject *owner, const char *name)
{
  return g_build_filename (rv_project_get_dir (owner), "trials", name, NULL);
}

/* Unlike a separate project, a trial is shared with the group if its owner is. */
char *
rv_trial_make_dir (RvProject *owner, const char *name)
{
  g_autofree char *trials = rv_trial_get_dir (owner, NULL);
  char *dir = rv_trial_get_dir (owner, name);

  rv_project_folder_make_folder (trials);
  rv_project_folder_make_folder (dir);
  return dir;
}

char *
rv_trial_get_name (RvProject *project)
{
  return rv_project_get_property (project, "trial");
}

gboolean
rv_project_is_trial (RvProject *project)
{
  g_autofree char *name = rv_trial_get_name (project);

  return name != NULL;
}

RvProject *
rv_trial_open_owner (RvProject *trial, GError **error)
{
  g_autofree char *dir = g_build_filename (rv_project_get_dir (trial), "..", "..", NULL);

  return rv_project_open (dir, RV_PROJECT_EXISTING, error);
}

static gboolean
copy_knowledge (RvProject *trial, RvProject *owner, GError **error)
{
  static const char copy[] =
      "DELETE FROM main.lessons; INSERT INTO main.lessons SELECT * FROM owner.lessons; "
      "INSERT INTO main.lesson_versions SELECT id, lesson, at, source, author, NULL, content "
      "FROM owner.lesson_versions; "
      "DELETE FROM main.memory; INSERT INTO main.memory SELECT * FROM owner.memory; "
      "DELETE FROM main.catalogs; INSERT INTO main.catalogs SELECT * FROM owner.catalogs";
  g_autofree char *path = g_build_filename (rv_project_get_dir (owner), "project.db", NULL);
  RvDb *db = rv_project_get_db (trial);
  g_autoptr (RvBatch) batch =
      rv_db_run (db, error, "ATTACH ? AS owner", "s", path) ? rv_db_begin (db, error) : NULL;

  return batch != NULL && rv_db_script (db, copy, error) && rv_batch_commit (batch, error) &&
         rv_db_script (db, "DETACH owner", error);
}

/* Catalogs are large, so the trial gets links to its owner's. Replacing a catalog in the trial
 * replaces only the link. */
gboolean
rv_trial_link_catalogs (RvProject *trial, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (trial), error, "SELECT id FROM catalogs", "");

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      g_autofree char *path =
          rv_catalog_file_get_path (trial, rv_json_int (rv_json_object_at (rows, i), "id", 0));
      g_autofree char *folder = g_path_get_dirname (path);
      g_autofree char *name = g_path_get_basename (path);
      g_autofree char *target = g_build_filename ("..", "..", "..", "catalogs", name, NULL);
      g_autoptr (GFile) link = g_file_new_for_path (path);

      rv_project_folder_make_folder (folder);
      g_file_delete (link, NULL, NULL);
      if (!g_file_make_symbolic_link (link, target, NULL, error))
        return FALSE;
    }
  return rows != NULL;
}

static RvConfig *
adapt (const RvConfig *config, gboolean learns, GError **error)
{
  g_autoptr (JsonObject) settings = rv_json_copy_object (config->settings);
  g_autofree char *json = NULL;

  json_object_set_string_member (rv_json_object (settings, "memory"), "collects", "nothing");
  for (guint i = 0; i < config->steps->len; i++)
    {
      const RvStep *step = config->steps->pdata[i];
      JsonObject *own = rv_json_object (rv_json_object (settings, "steps"), step->id);

      if (step->type == RV_STEP_AGENT && rv_step_is (step, "lessons", "learn") && !learns)
        json_object_set_string_member (own, "lessons", "use");
      else if (step->type == RV_STEP_HUMAN)
        json_object_set_int_member (own, "spot_checks", 0);
    }

  json = rv_json_print_object (settings, FALSE);
  return rv_config_new (json, error);
}

RvProject *
rv_trial_prepare (RvProject *owner, const char *name, const RvConfig *config, gboolean learns,
                  GError **error)
{
  g_autoptr (RvConfig) adapted = NULL;
  g_autofree char *dir = NULL;
  g_autoptr (RvProject) trial = NULL;
  g_autoptr (RvConfig) draft = NULL;

  g_return_val_if_fail (owner != NULL, NULL);
  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (config != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  adapted = adapt (config, learns, error);
  dir = adapted != NULL ? rv_trial_make_dir (owner, name) : NULL;
  trial = dir != NULL ? rv_project_open (dir, RV_PROJECT_CREATE, error) : NULL;
  draft = trial != NULL ? rv_project_get_draft (trial, error) : NULL;
  return draft != NULL && rv_project_set_property (trial, "trial", name, error) &&
                 rv_project_replace_draft (trial, draft, adapted, error) &&
                 rv_project_publish (trial, error) && copy_knowledge (trial, owner, error) &&
                 rv_trial_link_catalogs (trial, error)
             ? g_steal_pointer (&trial)
             : NULL;
}

gboolean
rv_trial_remove (RvProject *owner, const char *name, GError **error)
{
  g_autofree char *dir = NULL;

  g_return_val_if_fail (owner != NULL, FALSE);
  g_return_val_if_fail (name != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  dir = rv_trial_get_dir (owner, name);
  return rv_folder_remove (dir) ||
         rv_fail (error, RV_ERROR_STORAGE, _ ("The folder “%s” cannot be removed: %s."), name,
                  g_strerror (errno));
}
