/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-hub.h"

#include "core/rv-json.h"
#include "llm/rv-llm.h"
#include "llm/rv-models.h"
#include "llm/rv-waiting.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <libsoup/soup.h>

/* The timeout is long, since a mirror sends nothing while it fetches the file itself. */
#define SILENCE_SECONDS 300
#define BLOCK_SIZE (1 << 16)
#define MAX_FILE_SIZE (G_GINT64_CONSTANT (1) << 50)

typedef struct
{
  const RvDownload *download;
  GCancellable *cancellable;
  SoupSession *session;
  JsonArray *files; /* the hub's entries for those that are needed */
  char *folder;
  goffset total;
  gboolean was_asked;
  gboolean was_reached;
  goffset done; /* the size of the files before the present one */
  GFileProgressCallback progress;
  gpointer user_data;
} Transfer;

static void
transfer_clear (Transfer *self)
{
  g_clear_object (&self->session);
  g_clear_pointer (&self->files, json_array_unref);
  g_free (self->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Transfer, transfer_clear)

#define fail(error, code, ...)                                                                     \
  (g_set_error (error, RV_LLM_ERROR, code, __VA_ARGS__), (gboolean) FALSE)

static SoupMessage *
new_message (const char *path, GError **error)
{
  const char *mirror = g_getenv ("HF_ENDPOINT");
  g_autofree char *url = g_build_path (
      "/", mirror != NULL && *mirror != '\0' ? mirror : "https://huggingface.co", path, NULL);
  SoupMessage *message = g_str_has_prefix (url, "http") ? soup_message_new ("GET", url) : NULL;

  if (message == NULL)
    g_set_error_literal (error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                         _ ("HF_ENDPOINT must start with http:// or https://"));
  return message;
}

static gboolean
check_status (Transfer *self, SoupMessage *message, GError **error)
{
  guint status = soup_message_get_status (message);

  self->was_reached = TRUE;
  if (SOUP_STATUS_IS_SUCCESSFUL (status))
    return TRUE;
  if (SOUP_STATUS_IS_CLIENT_ERROR (status) && status != 429)
    return fail (error, RV_LLM_ERROR_MODEL, _ ("Hugging Face refuses to give out %s (status %u)."),
                 self->download->title, status);
  return fail (error, RV_LLM_ERROR_UNREACHABLE,
               _ ("Hugging Face is not available (status %u). Try again later."), status);
}

/* A name becomes part of a path and of an address, so only a plain one will do. */
static gboolean
is_named (JsonObject *file, const char *pattern)
{
  const char *name = rv_json_string (file, "path");
  gint64 size = rv_json_int (file, "size", 0);

  return name != NULL && size > 0 && size <= MAX_FILE_SIZE &&
         g_regex_match_simple ("^\\w[\\w.-]*\\z", name, G_REGEX_RAW, 0) &&
         g_pattern_match_simple (pattern, name);
}

/* Takes at most @most of @entries. */
static void
take_files (Transfer *self, JsonArray *entries, const char *pattern, guint most)
{
  for (guint i = 0; i < rv_json_length (entries) && most > 0; i++)
    if (is_named (rv_json_object_at (entries, i), pattern))
      {
        json_array_add_element (self->files, json_array_dup_element (entries, i));
        self->total += rv_json_int (rv_json_object_at (entries, i), "size", 0);
        most--;
      }
}

/* The weights come first, and without them nothing is needed. */
static void
choose_files (Transfer *self, JsonArray *entries)
{
  const RvDownload *download = self->download;

  if (download->gguf == NULL)
    {
      take_files (self, entries, "*.safetensors", G_MAXUINT);
      take_files (self, entries, "*.json", G_MAXUINT);
      take_files (self, entries, "*.jinja", G_MAXUINT);
      return;
    }

  take_files (self, entries, download->gguf, 1);
  if (self->total > 0 && download->projector != NULL)
    take_files (self, entries, download->projector, 1);
}

static void
open_session (Transfer *self)
{
  self->session =
      soup_session_new_with_options ("user-agent", "Reviewer/" PACKAGE_VERSION, "idle-timeout", 0,
                                     "timeout", SILENCE_SECONDS, NULL);
  if (rv_url_is_local (g_getenv ("HF_ENDPOINT")))
    soup_session_set_proxy_resolver (self->session, NULL);

  /* Content decoding is off, since the range of a resumed download counts the bytes as they are
   * sent. */
  soup_session_remove_feature_by_type (self->session, SOUP_TYPE_CONTENT_DECODER);
}

static gboolean
list_files (Transfer *self, GError **error)
{
  g_autofree char *path = g_strdup_printf ("api/models/%s/tree/main", self->download->repository);
  g_autoptr (SoupMessage) message = new_message (path, error);
  g_autoptr (GBytes) body = NULL;
  g_autoptr (JsonNode) node = NULL;
  JsonArray *entries;

  self->files = json_array_new ();
  self->was_asked = TRUE;
  open_session (self);
  if (message == NULL ||
      (body = soup_session_send_and_read (self->session, message, self->cancellable, error)) ==
          NULL ||
      !check_status (self, message, error))
    return FALSE;

  if (g_bytes_get_size (body) > 0)
    node = rv_json_parse (g_bytes_get_data (body, NULL), (gssize) g_bytes_get_size (body), NULL);
  entries = node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

  choose_files (self, entries);
  return self->total > 0 || fail (error, RV_LLM_ERROR_MODEL,
                                  _ ("Hugging Face lists no files for %s."), self->download->title);
}

/* Lists them as the hub would. */
static void
list_pinned_files (Transfer *self)
{
  self->files = json_array_new ();
  self->total = rv_download_get_pinned_size (self->download);
  for (const RvPinnedFile *pinned = self->download->pinned; pinned->name != NULL; pinned++)
    {
      JsonObject *file = rv_json_append_object (self->files);
      JsonObject *lfs = json_object_new ();

      json_object_set_string_member (lfs, "oid", pinned->sha256);
      json_object_set_object_member (file, "lfs", lfs);
      json_object_set_string_member (file, "path", pinned->name);
      json_object_set_string_member (file, "source", pinned->source);
      json_object_set_int_member (file, "size", pinned->size);
    }
}

static char *
get_source (Transfer *self, JsonObject *file)
{
  if (self->download->pinned != NULL)
    return g_strdup (rv_json_string (file, "source"));
  return g_strdup_printf ("%s/resolve/main/%s", self->download->repository,
                          rv_json_string (file, "path"));
}

static char *
get_path (Transfer *self, JsonObject *file, const char *suffix)
{
  return g_strconcat (self->folder, "/", rv_json_string (file, "path"), suffix, NULL);
}

static goffset
get_size_on_disk (Transfer *self, JsonObject *file, const char *suffix)
{
  g_autofree char *path = get_path (self, file, suffix);
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_size : 0;
}

static gboolean
check_space (Transfer *self, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (self->folder);
  g_autoptr (GFileInfo) info =
      g_file_query_filesystem_info (folder, G_FILE_ATTRIBUTE_FILESYSTEM_FREE, NULL, NULL);
  g_autofree char *lack = NULL;
  goffset missing = self->total;

  if (info == NULL || !g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_FILESYSTEM_FREE))
    return TRUE;

  missing -= (goffset) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_FILESYSTEM_FREE);
  for (guint i = 0; i < rv_json_length (self->files); i++)
    missing -= get_size_on_disk (self, rv_json_object_at (self->files, i), "") +
               get_size_on_disk (self, rv_json_object_at (self->files, i), ".part");
  if (missing <= 0)
    return TRUE;

  lack = g_format_size (missing);
  /* Translators: a file, an amount of space, and a folder */
  return fail (error, RV_LLM_ERROR_FAILED, _ ("The disk is too full for %s. Free %s in %s."),
               self->download->title, lack, self->folder);
}

/* Adds to @part what it lacks of @file. */
static gboolean
receive (Transfer *self, JsonObject *file, GFile *part, GError **error)
{
  g_autofree char *path = get_source (self, file);
  g_autoptr (SoupMessage) message = new_message (path, error);
  g_autoptr (GInputStream) input = NULL;
  g_autoptr (GFileOutputStream) output = NULL;
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  goffset size = rv_json_int (file, "size", 0);
  goffset have = get_size_on_disk (self, file, ".part");

  if (message == NULL || have >= size)
    return message != NULL;

  if (have > 0)
    soup_message_headers_set_range (soup_message_get_request_headers (message), have, -1);
  self->was_asked = TRUE;
  input = soup_session_send (self->session, message, self->cancellable, error);
  if (input == NULL || !check_status (self, message, error))
    return FALSE;

  if (soup_message_get_status (message) != SOUP_STATUS_PARTIAL_CONTENT)
    {
      g_file_delete (part, NULL, NULL);
      have = 0;
    }

  output = g_file_append_to (part, G_FILE_CREATE_NONE, self->cancellable, error);
  if (output == NULL)
    return FALSE;

  while (have < size)
    {
      gssize count = g_input_stream_read (input, block, BLOCK_SIZE, self->cancellable, error);

      if (count == 0)
        g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                             _ ("The answer broke off"));
      if (count <= 0 ||
          !g_output_stream_write_all (G_OUTPUT_STREAM (output), block, count, NULL, NULL, error))
        return FALSE;

      have += count;
      self->progress (self->done + MIN (have, size), self->total, self->user_data);
    }
  return g_output_stream_close (G_OUTPUT_STREAM (output), NULL, error);
}

/* The hub identifies weights by their SHA-256, and small files by their Git object id. */
static gboolean
verify (Transfer *self, JsonObject *file, GFile *part, GError **error)
{
  JsonObject *lfs = rv_json_object (file, "lfs");
  g_autoptr (GChecksum) sum = g_checksum_new (lfs != NULL ? G_CHECKSUM_SHA256 : G_CHECKSUM_SHA1);
  g_autoptr (GFileInputStream) input = g_file_read (part, self->cancellable, error);
  g_autofree char *head = g_strdup_printf ("blob %" G_GINT64_FORMAT, rv_json_int (file, "size", 0));
  g_autofree guchar *block = g_malloc (BLOCK_SIZE);
  gssize count = -1;

  if (lfs == NULL)
    g_checksum_update (sum, (const guchar *) head, (gssize) strlen (head) + 1);
  while (input != NULL && (count = g_input_stream_read (G_INPUT_STREAM (input), block, BLOCK_SIZE,
                                                        self->cancellable, error)) > 0)
    g_checksum_update (sum, block, count);

  if (count < 0)
    return FALSE;
  if (g_strcmp0 (g_checksum_get_string (sum), rv_json_string (lfs != NULL ? lfs : file, "oid")) ==
      0)
    return TRUE;

  g_file_delete (part, NULL, NULL);
  return fail (error, RV_LLM_ERROR_FAILED,
               _ ("The download of %s does not match its checksum, and was deleted. Try again."),
               self->download->title);
}

/* A file gets its name only once it is whole and right. Pinned files are small, so one that is
 * there is checked again. */
static gboolean
fetch_file (Transfer *self, JsonObject *file, GError **error)
{
  g_autofree char *path = get_path (self, file, "");
  g_autofree char *part_path = get_path (self, file, ".part");
  g_autoptr (GFile) whole = g_file_new_for_path (path);
  g_autoptr (GFile) part = g_file_new_for_path (part_path);

  if (get_size_on_disk (self, file, "") == rv_json_int (file, "size", 0) &&
      (self->download->pinned == NULL || verify (self, file, whole, NULL)))
    return TRUE;

  return receive (self, file, part, error) && verify (self, file, part, error) &&
         g_file_move (part, whole, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, error);
}

static gboolean
fetch_files (Transfer *self, GError **error)
{
  g_auto (RvFolderLock) lock = rv_folder_lock (self->folder, self->cancellable, error);

  if (lock < 0 || !check_space (self, error))
    return FALSE;

  for (guint i = 0; i < rv_json_length (self->files); i++)
    {
      JsonObject *file = rv_json_object_at (self->files, i);

      self->progress (self->done, self->total, self->user_data);
      if (!fetch_file (self, file, error))
        return FALSE;
      self->done += rv_json_int (file, "size", 0);
    }
  return TRUE;
}

static void
explain (Transfer *self, const GError *cause, GError **error)
{
  if (cause->domain == RV_LLM_ERROR || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_error_copy (cause));
  else if (!self->was_reached && self->was_asked)
    g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE,
                 _ ("Hugging Face cannot be reached: %s"), cause->message);
  else
    g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                 _ ("The download of %s stopped: %s. Another try takes it up from there."),
                 self->download->title, cause->message);
}

goffset
rv_hub_measure (const RvDownload *download, GCancellable *cancellable, GError **error)
{
  g_auto (Transfer) self = { download, cancellable };
  g_autoptr (GError) cause = NULL;

  if (list_files (&self, &cause))
    return self.total;

  explain (&self, cause, error);
  return -1;
}

char *
rv_hub_fetch (const RvDownload *download, GFileProgressCallback progress, gpointer user_data,
              GCancellable *cancellable, GError **error)
{
  g_auto (Transfer) self = { download, cancellable, .folder = rv_download_get_folder (download),
                             .progress = progress, .user_data = user_data };
  g_autoptr (GError) cause = NULL;

  if (list_files (&self, &cause) && fetch_files (&self, &cause))
    return download->gguf != NULL ? get_path (&self, rv_json_object_at (self.files, 0), "")
                                  : g_strdup (self.folder);

  explain (&self, cause, error);
  return NULL;
}

gboolean
rv_hub_fetch_pinned (const RvDownload *download, const char *folder, GFileProgressCallback progress,
                     gpointer user_data, GCancellable *cancellable, GError **error)
{
  g_auto (Transfer) self = { download, cancellable, .folder = g_strdup (folder),
                             .progress = progress, .user_data = user_data };
  g_autoptr (GError) cause = NULL;

  g_return_val_if_fail (download->pinned != NULL, FALSE);

  open_session (&self);
  list_pinned_files (&self);
  if (fetch_files (&self, &cause))
    return TRUE;

  explain (&self, cause, error);
  return FALSE;
}
