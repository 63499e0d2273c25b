/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-weights.h"

#include <gio/gio.h>
#include <string.h>

#include "core/rv-text.h"

#define HEAD_SIZE 4096

/* The key, and then the type of a string as a number of four bytes. */
#define ARCHITECTURE_ENTRY "general.architecture\x08\0\0\0"

char *
rv_weights_read_architecture (const char *file)
{
  g_autoptr (GFile) source = g_file_new_for_path (file);
  g_autoptr (GFileInputStream) input = g_file_read (source, NULL, NULL);
  char head[HEAD_SIZE];
  const char *entry = NULL;
  gsize size = 0;
  gsize start;
  guint64 length;

  if (input != NULL &&
      g_input_stream_read_all (G_INPUT_STREAM (input), head, sizeof head, &size, NULL, NULL))
    entry = memmem (head, size, ARCHITECTURE_ENTRY, sizeof ARCHITECTURE_ENTRY - 1);
  if (entry == NULL)
    return NULL;

  start = (gsize) (entry - head) + sizeof ARCHITECTURE_ENTRY - 1 + sizeof length;
  if (start > size)
    return NULL;

  memcpy (&length, head + start - sizeof length, sizeof length);
  length = GUINT64_FROM_LE (length);
  return length <= size - start ? g_strndup (head + start, length) : NULL;
}

char *
rv_weights_reduce_name (const char *name)
{
  static GRegex *regex;
  g_autofree char *lower = g_ascii_strdown (name, -1);
  g_autofree char *rest = g_regex_replace_literal (
      rv_text_regex (
          &regex,
          "(?<![a-z0-9])(mmproj|model|gguf|ud|b?fp?\\d\\d|i?q\\d\\w*|\\d{5}-of-\\d{5})(?![a-z0-9])"),
      lower, -1, 0, "", 0, NULL);

  return rv_text_fold (rest, RV_FOLD_PUNCTUATION);
}

/* A Modelfile cannot name a file with a quotation mark or a line break. */
static gboolean
is_usable (const char *name)
{
  return g_str_has_suffix (name, ".gguf") && g_utf8_validate (name, -1, NULL) &&
         strpbrk (name, "\"\n") == NULL;
}

static void
keep_first (char **kept, const char *name)
{
  if (*kept == NULL || strcmp (name, *kept) < 0)
    rv_text_replace (kept, name);
}

char *
rv_weights_find_projector (const char *file)
{
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *own_name = g_path_get_basename (file);
  g_autofree char *own = is_usable (own_name) ? rv_weights_reduce_name (own_name) : NULL;
  g_autoptr (GDir) dir = own != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  g_autofree char *named = NULL;
  g_autofree char *unnamed = NULL;
  gboolean is_alone = TRUE;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *model =
          is_usable (name) && !g_str_equal (name, own_name) ? rv_weights_reduce_name (name) : NULL;

      if (model == NULL)
        continue;
      if (strcasestr (name, "mmproj") == NULL)
        is_alone &= g_str_equal (model, own);
      else if (*model == '\0')
        keep_first (&unnamed, name);
      else if (g_str_equal (model, own))
        keep_first (&named, name);
    }

  if (named != NULL)
    return g_build_filename (folder, named, NULL);
  return unnamed != NULL && is_alone ? g_build_filename (folder, unnamed, NULL) : NULL;
}
