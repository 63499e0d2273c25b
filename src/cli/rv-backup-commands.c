/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-backup.h"
#include "workflow/rv-bulk.h"

gboolean
rv_command_backup (RvInvocation *invocation, GError **error)
{
  return rv_backup_write (invocation->project, invocation->operands[0], NULL, error);
}

gboolean
rv_command_restore (RvInvocation *invocation, GError **error)
{
  g_autofree char *fallback = rv_project_get_default_dir ();

  return rv_backup_restore (invocation->operands[0],
                            invocation->project_dir != NULL ? invocation->project_dir : fallback,
                            NULL, error);
}

gboolean
rv_command_delete (RvInvocation *invocation, GError **error)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (JsonArray) refused = NULL;
  guint n;

  for (char **operand = invocation->operands; *operand != NULL; operand++)
    {
      g_autofree char *text = g_utf8_make_valid (*operand, -1);
      gint64 id;

      if (!rv_command_parse_number (text, &id, error))
        return FALSE;
      g_array_append_val (ids, id);
    }

  refused = rv_bulk_apply (invocation->project, ids, RV_BULK_DELETE, NULL, NULL);
  n = rv_json_length (refused);
  for (guint i = 0; i < n; i++)
    rv_output_error (rv_json_string (rv_json_object_at (refused, i), "refusal"));
  return n == 0 || rv_fail (error, RV_ERROR_REFUSED, _ ("Not everything was deleted."));
}
