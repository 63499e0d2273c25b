/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-trial-cases.h"

#include "core/rv-json.h"
#include "store/rv-project-private.h"

/* The two parts of a case are properties of the trial, named as in "case 7" and "truth 7". */
static char *
get_key (const char *part, gint64 transaction)
{
  return g_strdup_printf ("%s %" G_GINT64_FORMAT, part, transaction);
}

gboolean
rv_trial_cases_add (RvProject *trial, gint64 transaction, JsonObject *entry, GBytes *truth,
                    GError **error)
{
  g_autofree char *key = get_key ("truth", transaction);
  g_autofree char *text = NULL;

  g_return_val_if_fail (trial != NULL, FALSE);
  g_return_val_if_fail (truth != NULL, FALSE);

  text = g_strndup (g_bytes_get_data (truth, NULL), g_bytes_get_size (truth));
  return rv_trial_cases_set_entry (trial, transaction, entry, error) &&
         rv_project_set_property (trial, key, text, error);
}

gboolean
rv_trial_cases_set_entry (RvProject *trial, gint64 transaction, JsonObject *entry, GError **error)
{
  g_autofree char *key = get_key ("case", transaction);
  g_autofree char *json = NULL;

  g_return_val_if_fail (trial != NULL, FALSE);
  g_return_val_if_fail (entry != NULL, FALSE);

  json = rv_json_print_object (entry, FALSE);
  return rv_project_set_property (trial, key, json, error);
}

GBytes *
rv_trial_cases_get_truth (RvProject *trial, gint64 transaction)
{
  g_autofree char *key = get_key ("truth", transaction);
  char *text;

  g_return_val_if_fail (trial != NULL, NULL);

  text = rv_project_get_property (trial, key);
  return g_bytes_new_take (text, text != NULL ? strlen (text) : 0);
}

static void
case_clear (gpointer data)
{
  RvTrialCase *self = data;

  g_free (self->reason);
  json_object_unref (self->entry);
}

GArray *
rv_trial_cases_list (RvProject *trial, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  GArray *cases;

  g_return_val_if_fail (trial != NULL, NULL);

  rows = rv_db_query (rv_project_get_db (trial), error,
                      "SELECT id, state, reason, value AS \"entry:json\" FROM transactions "
                      "JOIN properties ON key = 'case ' || id ORDER BY id",
                      "");
  if (rows == NULL)
    return NULL;

  cases = g_array_new (FALSE, FALSE, sizeof (RvTrialCase));
  g_array_set_clear_func (cases, case_clear);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      RvTrialCase stored = {
        .transaction = rv_json_int (row, "id", 0),
        .state = rv_state_from_string (rv_json_string (row, "state")),
        .reason = g_strdup (rv_json_string (row, "reason")),
        .entry = json_object_ref (rv_json_object (row, "entry")),
      };

      g_array_append_val (cases, stored);
    }
  return cases;
}
