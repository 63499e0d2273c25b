/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-incoming.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "store/rv-project.h"

#define MAX_ENTRIES 100000
#define MAX_DEPTH 32
#define ATTRIBUTES                                                                                 \
  "standard::name,standard::type,standard::size,standard::is-symlink,time::modified,"              \
  "time::modified-usec,time::changed"

const char *const rv_document_suffixes[] = { "pdf", "png", "jpg", "jpeg", "tif", "tiff", NULL };
const char *const rv_extraction_suffixes[] = { "json", "xml", NULL };

char *
rv_file_get_display_name (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);

  return g_filename_display_name (base);
}

RvIncoming *
rv_incoming_new (GFile *document, GFile *extraction)
{
  RvIncoming *self = g_atomic_rc_box_new0 (RvIncoming);

  self->document = g_object_ref (document);
  self->name = rv_file_get_display_name (document);
  g_set_object (&self->extraction, extraction);
  return self;
}

RvIncoming *
rv_incoming_ref (RvIncoming *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
incoming_clear (gpointer data)
{
  RvIncoming *self = data;

  g_object_unref (self->document);
  g_clear_object (&self->extraction);
  g_free (self->name);
  g_free (self->signature);
}

void
rv_incoming_unref (RvIncoming *self)
{
  g_atomic_rc_box_release_full (self, incoming_clear);
}

GPtrArray *
rv_incoming_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) rv_incoming_unref);
}

static gboolean
has_suffix (const char *name, const char *const *suffixes)
{
  const char *dot = strrchr (name, '.');
  g_autofree char *suffix = g_ascii_strdown (dot != NULL ? dot + 1 : "", -1);

  return g_strv_contains (suffixes, suffix);
}

static gboolean
is_extraction (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return has_suffix (name, rv_extraction_suffixes);
}

static char *
get_stem (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL ? g_strndup (name, dot - name) : g_strdup (name);
}

/* The names that the extraction of the document @name can have, the preferred first. */
static GStrv
name_extractions (const char *name)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autofree char *stem = get_stem (name);

  for (const char *const *suffix = rv_extraction_suffixes; *suffix != NULL; suffix++)
    {
      g_autofree char *capitals = g_ascii_strup (*suffix, -1);
      g_autofree char *usual = g_strconcat (stem, ".", *suffix, NULL);
      g_autofree char *shouted = g_strconcat (stem, ".", capitals, NULL);

      g_strv_builder_add_many (names, usual, shouted, NULL);
    }
  return g_strv_builder_end (names);
}

typedef struct
{
  GPtrArray *found;
  GPtrArray *errors;
  GCancellable *cancellable;
  int n_entries;
} Walk;

/* GFileInfo by name. */
static GHashTable *
read_entries (Walk *walk, GFile *folder, GError **error)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, ATTRIBUTES, 0, walk->cancellable, error);
  g_autoptr (GHashTable) entries =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  GFileInfo *info;

  while (children != NULL &&
         g_file_enumerator_iterate (children, &info, NULL, walk->cancellable, error))
    {
      if (info == NULL || ++walk->n_entries > MAX_ENTRIES)
        return g_steal_pointer (&entries);
      if (*g_file_info_get_name (info) != '.')
        g_hash_table_replace (entries, (char *) g_file_info_get_name (info), g_object_ref (info));
    }
  return NULL;
}

static void
sign (GString *signature, GFileInfo *info)
{
  g_string_append_printf (
      signature, "%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT ".%u %" G_GUINT64_FORMAT ";",
      g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
      g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED),
      g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC),
      g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_CHANGED));
}

static RvIncoming *
pair_entry (GFile *folder, GHashTable *entries, const char *name)
{
  g_autoptr (GFile) document = g_file_get_child (folder, name);
  g_auto (GStrv) names = name_extractions (name);
  RvIncoming *incoming = rv_incoming_new (document, NULL);
  GString *signature = g_string_new (NULL);

  incoming->is_paired = TRUE;
  sign (signature, g_hash_table_lookup (entries, name));
  for (guint i = 0; names[i] != NULL && incoming->extraction == NULL; i++)
    if (g_hash_table_contains (entries, names[i]))
      {
        incoming->extraction = g_file_get_child (folder, names[i]);
        sign (signature, g_hash_table_lookup (entries, names[i]));
      }
  incoming->signature = g_string_free (signature, FALSE);
  return incoming;
}

static void
add_error (GPtrArray *errors, GFile *file, const char *message)
{
  g_autofree char *name = rv_file_get_display_name (file);
  g_autofree char *valid = g_utf8_make_valid (message, -1);

  if (errors != NULL)
    g_ptr_array_add (errors, g_strdup_printf ("%s: %s", name, valid));
}

static gboolean
walk_folder (Walk *walk, GFile *folder, int depth, GError **error)
{
  g_autoptr (GHashTable) entries = read_entries (walk, folder, error);
  g_autoptr (GList) names =
      entries != NULL ? g_list_sort (g_hash_table_get_keys (entries), (GCompareFunc) strcmp) : NULL;

  for (GList *l = names; l != NULL && walk->n_entries <= MAX_ENTRIES; l = l->next)
    {
      GFileInfo *info = g_hash_table_lookup (entries, l->data);
      GFileType type = g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_STANDARD_TYPE);
      g_autoptr (GFile) below = NULL;
      g_autoptr (GError) cause = NULL;

      if (type == G_FILE_TYPE_REGULAR && has_suffix (l->data, rv_document_suffixes))
        g_ptr_array_add (walk->found, pair_entry (folder, entries, l->data));
      if (type != G_FILE_TYPE_DIRECTORY ||
          g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK))
        continue;

      below = g_file_get_child (folder, l->data);
      if (g_file_is_native (below) && rv_project_exists (g_file_peek_path (below)))
        continue;
      if (depth == MAX_DEPTH)
        add_error (walk->errors, below, _ ("The folder lies too deep."));
      else if (!walk_folder (walk, below, depth + 1, &cause))
        add_error (walk->errors, below, cause->message);
    }
  return entries != NULL;
}

GPtrArray *
rv_incoming_list_folder (GFile *folder, GPtrArray *errors, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GPtrArray) found = rv_incoming_array_new ();
  Walk walk = { found, errors, cancellable };

  if (!walk_folder (&walk, folder, 0, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (walk.n_entries <= MAX_ENTRIES)
    return g_steal_pointer (&found);

  g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("The folder holds more than %d files."),
               MAX_ENTRIES);
  return NULL;
}

static void
gather_folder (GPtrArray *found, GFile *folder, GPtrArray *errors, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *listed = rv_incoming_list_folder (folder, errors, cancellable, &error);

  if (listed == NULL)
    {
      add_error (errors, folder, error->message);
      return;
    }

  if (listed->len == 0)
    add_error (errors, folder, _ ("The folder holds no PDF, PNG, JPEG or TIFF file."));
  g_ptr_array_extend_and_steal (found, listed);
}

/* The one beside it. A sandbox shows each chosen file in a folder of its own, so failing that it
 * is one among those chosen, unless two documents could claim it. */
static GFile *
find_extraction (GFile *document, GPtrArray *files, GPtrArray *stems)
{
  g_autoptr (GFile) folder = g_file_get_parent (document);
  g_autofree char *name = g_file_get_basename (document);
  g_autofree char *stem = get_stem (name);
  g_auto (GStrv) names = name_extractions (name);
  GFile *chosen = NULL;
  int n_namesakes = 0;

  for (guint i = 0; folder != NULL && names[i] != NULL; i++)
    {
      g_autoptr (GFile) beside = g_file_get_child (folder, names[i]);

      if (g_file_query_exists (beside, NULL))
        return g_steal_pointer (&beside);
    }

  for (guint i = 0; i < files->len; i++)
    if (g_str_equal (stems->pdata[i], stem))
      {
        n_namesakes++;
        if (is_extraction (files->pdata[i]))
          chosen = files->pdata[i];
      }
  return chosen != NULL && n_namesakes == 2 ? g_object_ref (chosen) : NULL;
}

/* NAME.xml is not orphaned by the NAME.json that is preferred to it. */
static gboolean
is_claimed (GFile *extraction, const char *stem, GPtrArray *found)
{
  g_autoptr (GFile) folder = g_file_get_parent (extraction);

  for (guint i = 0; i < found->len; i++)
    {
      GFile *used = ((RvIncoming *) found->pdata[i])->extraction;
      g_autofree char *name = used != NULL ? g_file_get_basename (used) : NULL;
      g_autofree char *own = name != NULL ? get_stem (name) : NULL;

      if (g_strcmp0 (own, stem) == 0 && g_file_has_parent (used, folder))
        return TRUE;
    }
  return FALSE;
}

GPtrArray *
rv_incoming_gather (GPtrArray *files, GPtrArray *errors, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) stems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) extractions = g_array_new (FALSE, FALSE, sizeof (guint));
  GPtrArray *found = rv_incoming_array_new ();

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = g_file_get_basename (files->pdata[i]);

      g_ptr_array_add (stems, get_stem (name));
    }

  for (guint i = 0; i < files->len; i++)
    if (g_file_query_file_type (files->pdata[i], 0, cancellable) == G_FILE_TYPE_DIRECTORY)
      gather_folder (found, files->pdata[i], errors, cancellable);
    else if (is_extraction (files->pdata[i]))
      g_array_append_val (extractions, i);
    else
      {
        g_autoptr (GFile) extraction = find_extraction (files->pdata[i], files, stems);
        RvIncoming *incoming = rv_incoming_new (files->pdata[i], extraction);

        incoming->is_paired = TRUE;
        g_ptr_array_add (found, incoming);
      }

  for (guint i = 0; i < extractions->len; i++)
    {
      guint index = g_array_index (extractions, guint, i);

      if (!is_claimed (files->pdata[index], stems->pdata[index], found))
        add_error (
            errors, files->pdata[index],
            _ ("It is an extraction file, but no PDF or image of the same name came with it."));
    }
  return found;
}
