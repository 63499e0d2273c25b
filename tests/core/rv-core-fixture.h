/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-template.h"
#include "core/rv-transaction.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

static inline void
assert_contains (const char *text, const char *part)
{
  if (text == NULL || strstr (text, part) == NULL)
    g_error ("“%s” does not contain “%s”", text, part);
}

/* Up to @most pieces, picked at random and joined. */
static inline char *
jumble (GRand *rand, const char *const *pieces, int n_pieces, int most)
{
  GString *text = g_string_new (NULL);

  for (int i = g_rand_int_range (rand, 0, most + 1); i > 0; i--)
    g_string_append (text, pieces[g_rand_int_range (rand, 0, n_pieces)]);
  return g_string_free (text, FALSE);
}

/* Whether the program succeeded. */
static inline gboolean
run_program (const char *const *argv)
{
  g_autoptr (GSubprocess) process = g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_NONE, NULL);

  return process != NULL && g_subprocess_wait_check (process, NULL, NULL);
}

static inline void
remove_scratch_dir (gpointer data)
{
  char **dir = data;

  g_assert_true (run_program ((const char *[]){ "rm", "-r", *dir, NULL }));
  g_clear_pointer (dir, g_free);
}

/* A folder that lasts as long as the running test. G_TEST_OPTION_ISOLATE_DIRS leaks in GLib 2.74.
 */
static inline const char *
scratch_dir (void)
{
  static char *dir;

  if (dir == NULL)
    {
      dir = g_dir_make_tmp ("reviewer-XXXXXX", NULL);
      g_test_queue_destroy (remove_scratch_dir, &dir);
    }
  return dir;
}

static inline RvConfig *
try_setting (const RvConfig *config, const char *key, const char *json, GError **error)
{
  g_autoptr (JsonNode) value = rv_json_parse (json, -1, NULL);

  g_assert_nonnull (value);
  return rv_config_with_setting (config, key, value, error);
}

static inline void
change_setting (RvConfig **config, const char *key, const char *json)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RvConfig) old = *config;

  *config = try_setting (old, key, json, &error);
  g_assert_no_error (error);
}

static inline void
set_value (RvDocument *document, const char *name, const char *value)
{
  RvSlot slot;

  /* Naming a cell in the row after the last adds that row. */
  if (!rv_document_find_slot (document, name, &slot, NULL) && strchr (name, '[') != NULL)
    rv_document_insert_row (document, rv_row_new (document->klass->tables->pdata[0]), NULL);

  g_assert_true (rv_document_find_slot (document, name, &slot, NULL));
  g_free (slot.value->text);
  g_free (slot.value->value);
  slot.value->text = g_strdup (value);
  slot.value->value = g_strdup (value);
}

/* @values are canonical, as in "total=119.00;line_items[1].amount=100.00". */
static inline RvDocument *
add_document (RvTransaction *transaction, const char *class_name, const char *values)
{
  RvDocument *document = rv_document_new (rv_config_find_class (transaction->config, class_name));
  g_auto (GStrv) pairs = g_strsplit (values, ";", -1);

  document->file_name = g_strdup ("scan.pdf");
  for (guint i = 0; pairs[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (pairs[i], "=", 2);

      set_value (document, pair[0], pair[1]);
    }
  rv_transaction_add_document (transaction, document);
  return document;
}
