/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-demo.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "exchange/rv-import.h"
#include "llm/rv-llm.h"
#include "store/rv-queue.h"

#define RESOURCES "/org/example/Reviewer/demo/"

char *
rv_demo_get_default_dir (void)
{
  return g_build_filename (g_get_user_data_dir (), "reviewer", "demo", NULL);
}

GBytes *
rv_demo_read_file (const char *name, const char *suffix)
{
  g_autofree char *path = g_strconcat (RESOURCES, name, suffix, NULL);

  return g_resources_lookup_data (path, 0, NULL);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static gboolean
import_document (RvProject *project, const char *name, GError **error)
{
  g_autofree char *stem = g_strndup (name, strlen (name) - strlen (".pdf"));
  g_autoptr (GBytes) pdf = rv_demo_read_file (stem, ".pdf");
  g_autoptr (GBytes) extraction = rv_demo_read_file (stem, ".json");

  return rv_import_documents (project, &(RvArrival){ name, pdf, stem, extraction }, 1, error) != 0;
}

static gboolean
fill (RvProject *project, GError **error)
{
  gint64 n_present = rv_queue_count (project, &(RvQueueFilter){ 0 }, error);
  g_auto (GStrv) names = g_resources_enumerate_children (RESOURCES, 0, NULL);

  if (n_present < 0)
    return FALSE;
  if (n_present > 0)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("This project has documents of its own, so the demo cannot go into it."));

  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_has_suffix (names[i], ".pdf") && !import_document (project, names[i], error))
      return FALSE;
  return rv_project_set_property (project, "demo", "yes", error);
}

/* The demo follows the models that are there, until a person takes the choice or the draft in
 * hand. */
static gboolean
choose_runner (RvProject *project, const char *runner, GError **error)
{
  g_autofree char *chosen = rv_project_get_property (project, "demo_runner");
  g_autofree char *json = g_strdup_printf ("\"%s\"", runner);
  g_autoptr (RvConfig) draft = rv_project_get_draft (project, error);
  g_autoptr (RvConfig) published = draft != NULL ? rv_project_get_config (project, 0, error) : NULL;
  const RvStep *step;

  if (published == NULL)
    return FALSE;

  step = rv_config_find_step (published, "agent");
  if (step == NULL || (chosen != NULL && !rv_step_is (step, "runner", chosen)) ||
      !json_object_equal (draft->settings, published->settings))
    return TRUE;

  return rv_project_set_draft (project, "steps.agent.runner", json, error) &&
         rv_project_publish (project, error) &&
         rv_project_set_property (project, "demo_runner", runner, error);
}

gboolean
rv_demo_prepare (RvProject *project, char **model, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvModel) found = rv_models_find (NULL, &cause);
  g_autoptr (RvBatch) batch = NULL;
  g_autofree char *is_demo = NULL;

  if (found == NULL && !g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  batch = rv_project_begin (project, error);
  is_demo = rv_project_get_property (project, "demo");
  if (batch == NULL || !choose_runner (project, found != NULL ? "built_in" : "page_check", error) ||
      (is_demo == NULL && !fill (project, error)) || !rv_batch_commit (batch, error))
    return FALSE;

  *model = found != NULL ? g_strdup (found->name) : NULL;
  return TRUE;
}
