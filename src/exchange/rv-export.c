/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-export.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-decisions.h"
#include "store/rv-transactions.h"
#include "store/rv-trial.h"

static gboolean
append_transaction (RvProject *project, gint64 id, GString *text, GError **error)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (project, id, error);
  JsonArray *decisions = transaction != NULL ? rv_decisions_list (project, id, error) : NULL;
  g_autoptr (JsonObject) object = NULL;
  g_autofree char *json = NULL;

  if (decisions == NULL)
    return FALSE;

  object = rv_transaction_to_json (transaction);
  json_object_set_array_member (object, "decisions", decisions);
  json = rv_json_print_object (object, TRUE);
  g_string_append (text, json);
  return TRUE;
}

char *
rv_export_json (RvProject *project, GError **error)
{
  g_autoptr (RvBatch) moment = rv_db_begin_reading (rv_project_get_db (project), error);
  g_autoptr (GArray) ids =
      moment != NULL ? rv_transactions_find (project, RV_STATE_EXPORTED, error) : NULL;
  g_autoptr (GString) text = g_string_new ("[");

  if (ids == NULL)
    return NULL;
  if (rv_project_is_trial (project))
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_REFUSED,
                           _ ("The Playground and evaluations export nothing."));
      return NULL;
    }

  for (guint i = 0; i < ids->len; i++)
    {
      g_string_append (text, i > 0 ? ",\n" : "\n");
      if (!append_transaction (project, g_array_index (ids, gint64, i), text, error))
        return NULL;
    }
  g_string_append (text, ids->len > 0 ? "\n]\n" : "]\n");
  return g_string_free (g_steal_pointer (&text), FALSE);
}
