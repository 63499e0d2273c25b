/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-incoming.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "store/rv-project-folder.h"
#include "store/rv-project.h"

#define MAX_ENTRIES 100000
#define MAX_DEPTH 32
#define ATTRIBUTES                                                                                 \
  "standard::name,standard::type,standard::size,standard::is-symlink,time::modified,"              \
  "time::modified-usec,time::changed"

const char *const rv_document_suffixes[] = { "pdf",  "png",  "jpg",  "jpeg", "tif", "tiff",
                                             "heic", "heif", "avif", "webp", NULL };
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
  g_free (self->reason);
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
  GFile *top;
  GPtrArray *found;
  GPtrArray *left_out;
  GCancellable *cancellable;
  int n_entries;
} Walk;

static gboolean
is_desktop_note (const char *name)
{
  static const char *const notes[] = { ".DS_Store",   ".directory", ".hidden",
                                       "desktop.ini", "Thumbs.db",  NULL };

  return g_strv_contains (notes, name) || g_str_has_prefix (name, "._");
}

static gboolean
is_project (GFile *folder)
{
  return g_file_is_native (folder) && rv_project_exists (g_file_peek_path (folder));
}

/* Returns a GFileInfo by name. If the folder is also a project's, the project's own files are left
 * out. */
static GHashTable *
read_entries (Walk *walk, GFile *folder, GError **error)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, ATTRIBUTES, 0, walk->cancellable, error);
  g_autoptr (GHashTable) entries =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);
  gboolean has_project = is_project (folder);
  GFileInfo *info;

  while (children != NULL &&
         g_file_enumerator_iterate (children, &info, NULL, walk->cancellable, error))
    {
      const char *name = info != NULL ? g_file_info_get_name (info) : NULL;

      if (name == NULL || ++walk->n_entries > MAX_ENTRIES)
        return g_steal_pointer (&entries);
      if (!is_desktop_note (name) && !(has_project && rv_project_folder_owns (name)))
        g_hash_table_replace (entries, (char *) name, g_object_ref (info));
    }
  return NULL;
}

static void
append_signature (GString *signature, GFileInfo *info)
{
  g_string_append_printf (
      signature, "%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT ".%u %" G_GUINT64_FORMAT ";",
      g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
      g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED),
      g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC),
      g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_CHANGED));
}

/* The name of the extraction file of the document @name, or NULL. */
static char *
find_in_entries (GHashTable *entries, const char *name)
{
  g_auto (GStrv) names = name_extractions (name);

  for (guint i = 0; names[i] != NULL; i++)
    if (g_hash_table_contains (entries, names[i]))
      return g_strdup (names[i]);
  return NULL;
}

static RvIncoming *
pair_entry (GFile *folder, GHashTable *entries, const char *name)
{
  g_autoptr (GFile) document = g_file_get_child (folder, name);
  g_autofree char *extraction = find_in_entries (entries, name);
  RvIncoming *incoming = rv_incoming_new (document, NULL);
  GString *signature = g_string_new (NULL);

  incoming->is_paired = TRUE;
  append_signature (signature, g_hash_table_lookup (entries, name));
  if (extraction != NULL)
    {
      incoming->extraction = g_file_get_child (folder, extraction);
      append_signature (signature, g_hash_table_lookup (entries, extraction));
    }
  incoming->signature = g_string_free (signature, FALSE);
  return incoming;
}

static GFileType
get_type (GFileInfo *info)
{
  return g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_STANDARD_TYPE);
}

/* The entry is named by its path from the top folder, since nothing else tells the user where it
 * is. */
static RvIncoming *
leave_out (Walk *walk, GFile *folder, GFileInfo *info, const char *reason)
{
  g_autoptr (GFile) file = g_file_get_child (folder, g_file_info_get_name (info));
  g_autofree char *path = g_file_get_relative_path (walk->top, file);
  RvIncoming *incoming = rv_incoming_new (file, NULL);
  GString *signature = g_string_new ("left out ");

  if (get_type (info) == G_FILE_TYPE_REGULAR)
    append_signature (signature, info);
  incoming->signature = g_string_free (signature, FALSE);
  incoming->reason = g_utf8_make_valid (reason, -1);
  g_free (incoming->name);
  incoming->name = g_filename_display_name (path);
  g_ptr_array_add (walk->left_out, incoming);
  return incoming;
}

static gboolean
is_document (GFileInfo *info)
{
  const char *name = g_file_info_get_name (info);

  return *name != '.' && get_type (info) == G_FILE_TYPE_REGULAR &&
         has_suffix (name, rv_document_suffixes);
}

/* Maps each document's name without its suffix to the name of its extraction file. */
static GHashTable *
index_extractions (GHashTable *entries)
{
  GHashTable *extractions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GList) infos = g_hash_table_get_values (entries);

  for (GList *l = infos; l != NULL; l = l->next)
    {
      const char *name = g_file_info_get_name (l->data);
      char *extraction = is_document (l->data) ? find_in_entries (entries, name) : NULL;

      if (extraction != NULL)
        g_hash_table_insert (extractions, get_stem (name), extraction);
    }
  return extractions;
}

/* Why a file that is no document is left out; NULL if it is a document's extraction. */
static const char *
explain_file (GFileInfo *info, GHashTable *extractions)
{
  static const char *const mails[] = { "eml", "msg", "mbox", NULL };
  static const char *const images[] = { "jxl", "gif", "bmp", NULL };
  const char *name = g_file_info_get_name (info);
  g_autofree char *stem = get_stem (name);
  const char *used = g_hash_table_lookup (extractions, stem);

  if (g_strcmp0 (used, name) == 0)
    return NULL;
  if (get_type (info) != G_FILE_TYPE_REGULAR)
    return _ ("It is no ordinary file, or it is a link that leads nowhere.");
  if (has_suffix (name, rv_extraction_suffixes))
    return used != NULL ? _ ("Its document has another extraction file, which comes first.")
                        : _ ("There is no PDF or image of the same name beside it.");
  if (has_suffix (name, mails))
    return _ ("It is an e-mail. Save its attachments and import those.");
  if (has_suffix (name, images))
    return _ ("This kind of image cannot be read. Convert it to JPEG or PNG.");
  return _ ("Its name is not that of a PDF or of an image.");
}

/* Why a folder below is left out; NULL if it is not. */
static const char *
explain_folder (GFile *folder, GFileInfo *info)
{
  if (g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK))
    return _ ("It is a link to a folder.");
  return is_project (folder) ? _ ("It is a Reviewer project.") : NULL;
}

static gboolean
walk_folder (Walk *walk, GFile *folder, int depth, GError **error)
{
  g_autoptr (GHashTable) entries = NULL;
  g_autoptr (GHashTable) extractions = NULL;
  g_autoptr (GList) names = NULL;

  if (depth > MAX_DEPTH)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The folder lies too deep."));

  entries = read_entries (walk, folder, error);
  if (entries == NULL)
    return FALSE;

  extractions = index_extractions (entries);
  names = g_list_sort (g_hash_table_get_keys (entries), (GCompareFunc) strcmp);
  for (GList *l = names; l != NULL && walk->n_entries <= MAX_ENTRIES; l = l->next)
    {
      GFileInfo *info = g_hash_table_lookup (entries, l->data);
      g_autoptr (GFile) below =
          get_type (info) == G_FILE_TYPE_DIRECTORY ? g_file_get_child (folder, l->data) : NULL;
      g_autoptr (GError) cause = NULL;
      const char *reason = NULL;

      if (is_document (info))
        g_ptr_array_add (walk->found, pair_entry (folder, entries, l->data));
      else if (g_str_has_prefix (l->data, "."))
        reason = _ ("It is hidden.");
      else
        reason = below != NULL ? explain_folder (below, info) : explain_file (info, extractions);

      if (reason != NULL)
        leave_out (walk, folder, info, reason);
      else if (below != NULL && !walk_folder (walk, below, depth + 1, &cause))
        leave_out (walk, folder, info, cause->message)->is_unreadable = TRUE;
    }
  return TRUE;
}

GPtrArray *
rv_incoming_list_folder (GFile *folder, GPtrArray *left_out, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GPtrArray) found = rv_incoming_array_new ();
  Walk walk = { folder, found, left_out, cancellable };

  if (!walk_folder (&walk, folder, 0, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (walk.n_entries <= MAX_ENTRIES)
    return g_steal_pointer (&found);

  g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("The folder holds more than %d files."),
               MAX_ENTRIES);
  return NULL;
}

char *
rv_incoming_describe_left_out (const char *name, const char *reason)
{
  /* Translators: a file or a folder, and a sentence that says why */
  return g_strdup_printf (_ ("%s: Not imported. %s"), name, reason);
}

static void
add_error (GPtrArray *errors, GFile *file, const char *message)
{
  g_autofree char *name = rv_file_get_display_name (file);
  g_autofree char *valid = g_utf8_make_valid (message, -1);

  g_ptr_array_add (errors, g_strdup_printf ("%s: %s", name, valid));
}

static void
gather_folder (GPtrArray *found, GFile *folder, GPtrArray *errors, GPtrArray *left_out,
               GCancellable *cancellable)
{
  g_autoptr (GPtrArray) others = rv_incoming_array_new ();
  g_autoptr (GError) error = NULL;
  GPtrArray *listed = rv_incoming_list_folder (folder, others, cancellable, &error);

  if (listed == NULL)
    {
      add_error (errors, folder, error->message);
      return;
    }

  for (guint i = 0; i < others->len; i++)
    {
      const RvIncoming *other = others->pdata[i];

      g_ptr_array_add (other->is_unreadable ? errors : left_out,
                       rv_incoming_describe_left_out (other->name, other->reason));
    }
  if (listed->len == 0)
    add_error (errors, folder, _ ("The folder holds no PDF and no image that can be read."));
  g_ptr_array_extend_and_steal (found, listed);
}

/* Prefers the extraction file beside @document. A sandbox shows each chosen file in a folder of its
 * own, so otherwise it takes one of the same name among @files, unless two documents have that
 * name. */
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

/* Whether a document uses another extraction of the same name in the same folder. NAME.xml is not
 * reported as lacking a document just because NAME.json was preferred to it. */
static gboolean
has_used_namesake (GFile *extraction, const char *stem, GPtrArray *found)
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
rv_incoming_gather (GPtrArray *files, GPtrArray *errors, GPtrArray *left_out,
                    GCancellable *cancellable)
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
      gather_folder (found, files->pdata[i], errors, left_out, cancellable);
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

      if (!has_used_namesake (files->pdata[index], stems->pdata[index], found))
        add_error (
            errors, files->pdata[index],
            _ ("It is an extraction file, but no PDF or image of the same name came with it."));
    }
  return found;
}
