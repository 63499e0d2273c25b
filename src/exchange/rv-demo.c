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

static void
arrival_clear (gpointer data)
{
  RvArrival *arrival = data;

  g_free ((char *) arrival->name);
  g_free ((char *) arrival->extraction_name);
  g_bytes_unref (arrival->pdf);
  g_bytes_unref (arrival->extraction);
}

/* Returns an RvArrival for each document of the demo, sorted by name. */
static GArray *
list_arrivals (void)
{
  g_auto (GStrv) names = g_resources_enumerate_children (RESOURCES, 0, NULL);
  GArray *arrivals = g_array_new (FALSE, FALSE, sizeof (RvArrival));

  g_array_set_clear_func (arrivals, arrival_clear);
  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_has_suffix (names[i], ".pdf"))
      {
        char *stem = g_strndup (names[i], strlen (names[i]) - strlen (".pdf"));
        RvArrival arrival = { g_strdup (names[i]), rv_demo_read_file (stem, ".pdf"), stem,
                              rv_demo_read_file (stem, ".json") };

        g_array_append_val (arrivals, arrival);
      }
  return arrivals;
}

static gboolean
is_demo (RvProject *project)
{
  g_autofree char *mark = rv_project_get_property (project, "demo");

  return mark != NULL;
}

static gboolean
check_empty (RvProject *project, GError **error)
{
  gint64 n_present = rv_queue_count (project, &(RvQueueFilter){ 0 }, error);

  if (n_present > 0)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("This project has documents of its own, so the demo cannot go into it."));
  return n_present == 0;
}

/* Reads the documents with no batch open, and then stores all of them or none. */
static gboolean
import_documents (RvProject *project, GError **error)
{
  g_autoptr (GArray) arrivals = list_arrivals ();
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (RvImport) import = rv_import_read (project, &g_array_index (arrivals, RvArrival, 0),
                                                arrivals->len, FALSE, error);
  g_autoptr (RvBatch) batch = import != NULL ? rv_project_begin (project, error) : NULL;

  if (batch == NULL)
    return FALSE;

  /* Another process may have filled the project while this one was reading. */
  return is_demo (project) ||
         (check_empty (project, error) && rv_import_store (import, ids, error) &&
          rv_project_set_property (project, "demo", "yes", error) &&
          rv_batch_commit (batch, error));
}

/* The demo's runner changes with whether a model is set up, until a person chooses a runner or
 * edits the draft. */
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

/* Changes nothing in a project that has documents of its own. */
static gboolean
configure (RvProject *project, const char *runner, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);

  return batch != NULL && (is_demo (project) || check_empty (project, error)) &&
         choose_runner (project, runner, error) && rv_batch_commit (batch, error);
}

gboolean
rv_demo_prepare (RvProject *project, char **model, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvModel) found = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (model != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  found = rv_models_find (NULL, &cause);
  if (found == NULL && !g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  /* The runner comes first, since a transaction keeps the configuration that it was read with. */
  if (!configure (project, found != NULL ? "built_in" : "page_check", error) ||
      (!is_demo (project) && !import_documents (project, error)))
    return FALSE;

  *model = found != NULL ? g_strdup (found->name) : NULL;
  return TRUE;
}
