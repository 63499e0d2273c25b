/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-import-commands.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "cli/rv-arguments.h"
#include "cli/rv-ocr-commands.h"
#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-queue.h"
#include "store/rv-watched.h"
#include "workflow/rv-split.h"

static gboolean
check_usage (RvInvocation *invocation, GError **error)
{
  const char *fault =
      invocation->extraction == NULL ? NULL
      : invocation->operands[1] != NULL || g_file_test (invocation->operands[0], G_FILE_TEST_IS_DIR)
          ? _ ("--extraction goes with one document only.")
      : invocation->split != NULL ? _ ("--extraction does not go with --split.")
                                  : NULL;

  if (fault != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, fault);
  return fault == NULL;
}

/* Reads passwords from a file, one a line. They are never taken as arguments, because other users
 * can read those. */
static GStrv
read_passwords (const char *path, GError **error)
{
  g_autofree char *text = NULL;

  if (path == NULL)
    return g_new0 (char *, 1);
  if (!g_file_get_contents (g_str_equal (path, "-") ? "/dev/stdin" : path, &text, NULL, error))
    return NULL;
  if (g_utf8_validate (text, -1, NULL))
    return g_regex_split_simple ("[\\r\\n]+",
                                 text + (g_str_has_prefix (text, "\xEF\xBB\xBF") ? 3 : 0), 0, 0);

  g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID,
                       _ ("The file of passwords must be UTF-8."));
  return NULL;
}

static void
show_file (const char *name, guint number, guint n_files, gpointer user_data)
{
  g_autofree char *text = g_strdup_printf (_ ("Reading file %u of %u: %s"), number, n_files, name);

  rv_output_error (text);
}

/* Once, at the first scan. */
static void
warn_of_ocr (const char *name, int page, int n_pages, gboolean is_scan, gpointer has_warned)
{
  if (is_scan && !*(gboolean *) has_warned)
    rv_command_warn_of_ocr ();
  *(gboolean *) has_warned |= is_scan;
}

static void
show_progress (const char *name, int page, int n_pages, gboolean is_scan, gpointer has_warned)
{
  g_autofree char *text = g_strdup_printf (_ ("%s: Reading page %d of %d"), name, page, n_pages);

  warn_of_ocr (name, page, n_pages, is_scan, has_warned);
  if (is_scan)
    rv_output_error (text);
}

/* Asks for passwords once the other files are imported. Each password is tried on every file that
 * is still locked, and an empty one skips the first of those files. */
static void
ask_passwords (RvProject *project, RvIntake intake, RvImported *imported)
{
  g_autoptr (GPtrArray) tried = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint n_given_up = 0;

  while (n_given_up < imported->locked->len && isatty (STDIN_FILENO))
    {
      RvIncoming *first = imported->locked->pdata[n_given_up];
      g_autofree char *question = g_strdup_printf (
          _ ("%s needs a password. Enter it, or nothing to skip the file."), first->name);
      g_autoptr (GPtrArray) left = rv_incoming_array_new ();
      char *password;

      rv_output_error (question);
      password = getpass (_ ("Password: "));
      if (password == NULL || *password == '\0')
        {
          n_given_up += intake.together ? imported->locked->len : 1;
          continue;
        }

      while (imported->locked->len > n_given_up)
        g_ptr_array_add (left, g_ptr_array_steal_index (imported->locked, n_given_up));
      g_ptr_array_add (tried, g_strdup (password));
      intake.passwords = (GStrv) tried->pdata;
      rv_intake_take (project, (RvIncoming **) left->pdata, left->len, &intake, imported, NULL);
    }
}

static void
report (RvImported *imported)
{
  for (guint i = 0; i < imported->locked->len; i++)
    g_ptr_array_add (
        imported->errors,
        g_strdup_printf (_ ("%s: It needs a password. Give the right one with --password-file."),
                         ((RvIncoming *) imported->locked->pdata[i])->name));

  for (guint i = 0; i < imported->known->len; i++)
    {
      g_autofree char *text = rv_known_describe (&g_array_index (imported->known, RvKnown, i));

      rv_output_error (text);
    }
  for (guint i = 0; i < imported->left_out->len; i++)
    rv_output_error (imported->left_out->pdata[i]);
  for (guint i = 0; i < imported->errors->len; i++)
    rv_output_error (imported->errors->pdata[i]);
}

static GPtrArray *
gather (RvInvocation *invocation, RvImported *imported)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GFile) extraction = NULL;
  GPtrArray *found;

  for (char **path = invocation->operands; *path != NULL; path++)
    g_ptr_array_add (files, g_file_new_for_path (*path));
  if (invocation->extraction == NULL)
    return rv_incoming_gather (files, imported->errors, imported->left_out, NULL);

  extraction = g_file_new_for_path (invocation->extraction);
  found = rv_incoming_array_new ();
  g_ptr_array_add (found, rv_incoming_new (files->pdata[0], extraction));
  return found;
}

RvImported *
rv_command_import_operands (RvInvocation *invocation, GError **error)
{
  g_auto (GStrv) passwords =
      check_usage (invocation, error) ? read_passwords (invocation->password_file, error) : NULL;
  gboolean has_warned = FALSE;
  RvIntake intake = { invocation->together,
                      invocation->skip_known,
                      .parts = invocation->split,
                      .passwords = passwords,
                      .progress = invocation->quiet ? warn_of_ocr : show_progress,
                      .progress_data = &has_warned,
                      .file_progress = invocation->quiet ? NULL : show_file };
  g_autoptr (GPtrArray) files = NULL;
  RvImported *imported;

  if (passwords == NULL)
    return NULL;

  imported = rv_imported_new ();
  files = gather (invocation, imported);
  rv_intake_take (invocation->project, (RvIncoming **) files->pdata, files->len, &intake, imported,
                  NULL);
  ask_passwords (invocation->project, intake, imported);
  report (imported);
  return imported;
}

gboolean
rv_command_check_imported (const RvImported *imported, GError **error)
{
  return imported->errors->len == 0 ||
         rv_fail (error, RV_ERROR_INVALID,
                  ngettext ("%u file was not imported.", "%u files were not imported.",
                            imported->errors->len),
                  imported->errors->len);
}

static gboolean
print_imported (RvInvocation *invocation, const RvImported *imported, GError **error)
{
  g_autoptr (JsonArray) rows = json_array_new ();

  for (guint i = 0; i < imported->ids->len; i++)
    {
      gint64 id = g_array_index (imported->ids, gint64, i);
      g_autoptr (RvQueueEntry) entry = rv_queue_get_entry (invocation->project, id, error);
      JsonObject *row;

      if (entry == NULL)
        return FALSE;

      row = rv_queue_entry_to_json (entry);
      json_array_add_object_element (rows, row);
      for (guint j = 0; j < imported->known->len; j++)
        if (g_array_index (imported->known, RvKnown, j).id == id)
          json_object_set_int_member (row, "same_file_as",
                                      g_array_index (imported->known, RvKnown, j).earlier);
      if (!invocation->json)
        rv_output_entry (entry);
    }

  if (invocation->json)
    rv_output_array (rows);
  return TRUE;
}

gboolean
rv_command_import (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvImported) imported = rv_command_import_operands (invocation, error);

  return imported != NULL && print_imported (invocation, imported, error) &&
         rv_command_check_imported (imported, error);
}

gboolean
rv_command_split (RvInvocation *invocation, GError **error)
{
  gboolean has_warned = FALSE;
  g_autoptr (RvImported) imported = rv_imported_new ();
  RvIntake intake = { invocation->together, .parts = invocation->operands[1],
                      .progress = show_progress, .progress_data = &has_warned };
  gint64 id;

  return rv_arguments_parse_number (invocation->operands[0], &id, error) &&
         rv_split_transaction (invocation->project, id, &intake, imported->ids, NULL, error) &&
         print_imported (invocation, imported, error);
}

gboolean
rv_command_watch_folder (RvInvocation *invocation, GError **error)
{
  g_autofree char *folder = g_canonicalize_filename (invocation->operands[0], NULL);
  gint64 wait = RV_WATCHED_DEFAULT_WAIT;

  if (invocation->wait != NULL && !rv_arguments_parse_number (invocation->wait, &wait, error))
    return FALSE;
  if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("“%s” is not a folder."),
                    invocation->operands[0]);
  return rv_watched_set (invocation->project, folder, wait, error);
}

gboolean
rv_command_watch_off (RvInvocation *invocation, GError **error)
{
  return rv_watched_set (invocation->project, NULL, RV_WATCHED_DEFAULT_WAIT, error);
}

gboolean
rv_command_watch_status (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonObject) watched = rv_watched_get (invocation->project, error);
  JsonArray *files =
      watched != NULL ? rv_watched_list_files (invocation->project, -1, error) : NULL;

  if (files == NULL)
    return FALSE;

  json_object_set_array_member (watched, "files", files);
  if (invocation->json)
    {
      rv_output_object (watched);
      return TRUE;
    }

  if (rv_json_string (watched, "folder") != NULL)
    rv_output_line (_ ("The watched folder is %s."), rv_json_string (watched, "folder"));
  else
    rv_output_line ("%s", _ ("No folder is watched."));
  if (rv_json_string (watched, "problem") != NULL)
    rv_output_line ("%s", rv_json_string (watched, "problem"));
  for (guint i = 0; i < rv_json_length (files); i++)
    if (rv_json_boolean (rv_json_object_at (files, i), "needs_attention", FALSE))
      rv_output_line ("%s", rv_json_string (rv_json_object_at (files, i), "message"));
  return TRUE;
}
