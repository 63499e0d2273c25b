/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#include "cli/rv-arguments.h"
#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "store/rv-backup.h"
#include "workflow/rv-bulk.h"

static void
back_up (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  const RvInvocation *invocation = task_data;
  GError *error = NULL;
  char *notice = NULL;

  if (rv_backup_write (invocation->project, invocation->operands[0], &notice, cancellable, &error))
    g_task_return_pointer (task, notice, g_free);
  else
    g_task_return_error (task, error);
}

static void
restore (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  const RvInvocation *invocation = task_data;
  g_autofree char *fallback = rv_project_get_default_dir ();
  const char *dir = invocation->project_dir != NULL ? invocation->project_dir : fallback;
  GError *error = NULL;
  char *notice = NULL;

  if (rv_backup_restore (invocation->operands[0], dir, &notice, cancellable, &error))
    g_task_return_pointer (task, notice, g_free);
  else
    g_task_return_error (task, error);
}

static gboolean
on_signal (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

/* A signal cancels @work, which then removes what it has half written. */
static gboolean
run_interruptibly (GTaskThreadFunc work, RvInvocation *invocation, GError **error)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, NULL, NULL);
  guint sources[] = { g_unix_signal_add (SIGINT, on_signal, cancellable),
                      g_unix_signal_add (SIGTERM, on_signal, cancellable) };
  g_autofree char *notice = NULL;
  gboolean done;

  g_task_set_task_data (task, invocation, NULL);
  g_task_set_check_cancellable (task, FALSE);
  g_task_run_in_thread (task, work);
  while (!g_task_get_completed (task))
    g_main_context_iteration (NULL, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    g_source_remove (sources[i]);

  done = !g_task_had_error (task);
  notice = g_task_propagate_pointer (task, error);
  if (notice != NULL)
    rv_output_error (notice);
  return done;
}

gboolean
rv_command_backup (RvInvocation *invocation, GError **error)
{
  return run_interruptibly (back_up, invocation, error);
}

gboolean
rv_command_restore (RvInvocation *invocation, GError **error)
{
  return run_interruptibly (restore, invocation, error);
}

gboolean
rv_command_delete (RvInvocation *invocation, GError **error)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GPtrArray) refused = NULL;
  guint n;

  for (char **operand = invocation->operands; *operand != NULL; operand++)
    {
      g_autofree char *text = g_utf8_make_valid (*operand, -1);
      gint64 id;

      if (!rv_arguments_parse_number (text, &id, error))
        return FALSE;
      g_array_append_val (ids, id);
    }

  refused = rv_bulk_apply (invocation->project, ids, RV_BULK_DELETE, NULL, NULL);
  n = refused->len;
  for (guint i = 0; i < n; i++)
    rv_output_error (((RvBulkRefusal *) refused->pdata[i])->message);
  return n == 0 || rv_fail (error, RV_ERROR_REFUSED, _ ("Not everything was deleted."));
}
