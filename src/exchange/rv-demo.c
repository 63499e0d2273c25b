/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-demo.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "exchange/rv-demo-settings.h"
#include "exchange/rv-import.h"
#include "llm/rv-llm.h"
#include "store/rv-queue.h"

#define MAX_DOCUMENTS 2

typedef struct
{
  const char *files[MAX_DOCUMENTS];
  const char *description;
} Sample;

/* The first twelve are from regular vendors, and need no model. The scan is last. */
/* clang-format off */
static const Sample samples[] = {
  { { "01-larkmoor.pdf" }, N_ ("A sound invoice.") },
  { { "02-kranichtal.pdf" }, N_ ("A sound invoice in German.") },
  { { "03-brumeval.pdf" }, N_ ("The total was misread.") },
  { { "04-duinvonk.pdf" }, N_ ("The date was misread, and the number is in doubt.") },
  { { "05-almendrava.pdf" }, N_ ("The net total was taken for the total.") },
  { { "06-valdoriana.pdf" }, N_ ("The number was misread.") },
  { { "07-moorbrink.pdf" }, N_ ("A row of a long table was missed.") },
  { { "08-brumeval-credit.pdf" }, N_ ("A credit note.") },
  { { "09-larkmoor-copy.pdf" }, N_ ("A copy of the first invoice.") },
  { { "10-copperfen.pdf" }, N_ ("The vendor added up wrongly.") },
  { { "11-saltwhistle.pdf" }, N_ ("Hidden text names another bank account.") },
  { { "12-wrenhollow.pdf" }, N_ ("The tax was misread.") },
  { { "13-tolliver.pdf" }, N_ ("A receipt whose cost centre must come from a catalog.") },
  { { "14-fernhythe.pdf" },
    N_ ("A letter whose due date has no label, so only a model can bear it out.") },
  { { "15-ashvane.pdf", "15-ashvane-order.pdf" },
    N_ ("An invoice for a machine, with its order. The order number was misread.") },
  { { "16-tolliver-scan.png" },
    N_ ("A scan of a later receipt from the same shop, which names no cost centre.") },
};
/* clang-format on */

#define N_SAMPLES G_N_ELEMENTS (samples)

char *
rv_demo_get_default_dir (void)
{
  return g_build_filename (g_get_user_data_dir (), "reviewer", "demo", NULL);
}

GBytes *
rv_demo_read_file (const char *name, const char *suffix)
{
  g_autofree char *path = g_strconcat (RV_DEMO_RESOURCES, name, suffix, NULL);

  return g_resources_lookup_data (path, 0, NULL);
}

const char *
rv_demo_describe (const char *file_name)
{
  for (gsize i = 0; i < N_SAMPLES; i++)
    if (g_strcmp0 (samples[i].files[0], file_name) == 0)
      return gettext (samples[i].description);
  return NULL;
}

/* A transaction on its way into the project. */
typedef struct
{
  RvArrival arrivals[MAX_DOCUMENTS];
  guint n_arrivals;
  RvImport *import;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *self = data;

  rv_import_free (self->import);
  for (guint i = 0; i < self->n_arrivals; i++)
    {
      g_free ((char *) self->arrivals[i].extraction_name);
      g_bytes_unref (self->arrivals[i].pdf);
      g_bytes_unref (self->arrivals[i].extraction);
    }
  g_free (self);
}

static Reading *
reading_start (RvProject *project, const Sample *sample)
{
  Reading *self = g_new0 (Reading, 1);

  for (guint i = 0; i < MAX_DOCUMENTS && sample->files[i] != NULL; i++)
    {
      const char *name = sample->files[i];
      char *stem = g_strndup (name, strcspn (name, "."));

      self->arrivals[self->n_arrivals++] = (RvArrival){ name, rv_demo_read_file (name, ""), stem,
                                                        rv_demo_read_file (stem, ".json") };
    }
  self->import = rv_import_start (project, self->arrivals, self->n_arrivals, TRUE);
  return self;
}

/* Returns a Reading for each of @n_samples, which are read side by side. It is slow, so no batch
 * should be open. */
static GPtrArray *
read_samples (RvProject *project, const Sample *first, gsize n_samples, GError **error)
{
  g_autoptr (GPtrArray) readings = g_ptr_array_new_with_free_func (reading_free);

  for (gsize i = 0; i < n_samples; i++)
    g_ptr_array_add (readings, reading_start (project, &first[i]));
  for (guint i = 0; i < readings->len; i++)
    if (!rv_import_finish (((Reading *) readings->pdata[i])->import, error))
      return NULL;
  return g_steal_pointer (&readings);
}

static gboolean
store_samples (GPtrArray *readings, GError **error)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < readings->len; i++)
    if (!rv_import_store (((Reading *) readings->pdata[i])->import, ids, error))
      return FALSE;
  return TRUE;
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

/* Stores all of the documents or none. */
static gboolean
import_documents (RvProject *project, GError **error)
{
  g_autoptr (GPtrArray) readings = read_samples (project, samples, N_SAMPLES - 1, error);
  g_autoptr (RvBatch) batch = readings != NULL ? rv_project_begin (project, error) : NULL;

  if (batch == NULL)
    return FALSE;

  /* Another process may have filled the project while this one was reading. */
  return is_demo (project) || (check_empty (project, error) && store_samples (readings, error) &&
                               rv_project_set_property (project, "demo", "yes", error) &&
                               rv_project_set_property (project, "demo_scan", "due", error) &&
                               rv_batch_commit (batch, error));
}

/* Changes nothing in a project that has documents of its own. */
static gboolean
configure (RvProject *project, gboolean has_model, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);

  return batch != NULL &&
         (is_demo (project) ||
          (check_empty (project, error) && rv_demo_settings_publish (project, error))) &&
         rv_demo_settings_choose_runner (project, has_model, error) &&
         rv_batch_commit (batch, error);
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

  /* The settings come first, since a transaction keeps the configuration that it was read with. */
  if (!configure (project, found != NULL, error) ||
      (!is_demo (project) &&
       !(rv_demo_settings_import_catalogs (project, error) && import_documents (project, error))))
    return FALSE;

  *model = found != NULL ? g_strdup (found->name) : NULL;
  return TRUE;
}

static gboolean
is_scan_due (RvProject *project)
{
  g_autofree char *mark = rv_project_get_property (project, "demo_scan");

  return g_strcmp0 (mark, "due") == 0;
}

gboolean
rv_demo_add_scan (RvProject *project, GError **error)
{
  g_autoptr (GPtrArray) readings = NULL;
  g_autoptr (RvBatch) batch = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!is_scan_due (project))
    return TRUE;

  readings = read_samples (project, &samples[N_SAMPLES - 1], 1, error);
  batch = readings != NULL ? rv_project_begin (project, error) : NULL;

  /* Another process may have added it meanwhile. */
  return batch != NULL && (!is_scan_due (project) ||
                           (store_samples (readings, error) &&
                            rv_project_set_property (project, "demo_scan", "added", error) &&
                            rv_batch_commit (batch, error)));
}
