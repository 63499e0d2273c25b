/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-own-server.h"

#include "core/rv-debug.h"
#include "llm/rv-child.h"
#include "llm/rv-downloads.h"
#include "llm/rv-llm.h"
#include "llm/rv-waiting.h"
#include "llm/rv-weights.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <libsoup/soup.h>
#include <signal.h>

#define CONTEXT_TOKENS "16384"
#define START_SECONDS 600
#define ANSWER_SECONDS 10
#define POLL_SECONDS 0.1

typedef struct
{
  char *file;
  char *projector; /* nullable: the one beside the file, even if the program cannot load it */
  char *folder;    /* for its log, and for Ollama's copy of the model */
  char *program;
  gboolean is_ollama;
  guint16 port;
  GSubprocess *child;
} Server;

G_LOCK_DEFINE_STATIC (servers);
static GHashTable *servers; /* by file */

static void
server_free (Server *self)
{
  /* Ollama gets SIGTERM, so that it can stop the processes that it started. */
  if (self->child != NULL)
    g_subprocess_send_signal (self->child, self->is_ollama ? SIGTERM : SIGKILL);

  g_clear_object (&self->child);
  g_free (self->file);
  g_free (self->projector);
  g_free (self->folder);
  g_free (self->program);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Server, server_free)

static gboolean
is_ollama (const char *program)
{
  g_autofree char *name = g_path_get_basename (program);

  return strstr (name, "ollama") != NULL;
}

char *
rv_own_server_find_program (gboolean for_gguf, GError **error)
{
  g_autofree char *private =
      g_build_filename (g_get_user_data_dir (), "reviewer", "ollama", "bin", "ollama", NULL);
  const char *chosen = g_getenv ("REVIEWER_MODEL_SERVER");
  const char *usual[] = { "llama-server", "ollama", private, NULL };
  const char *only[] = { chosen, NULL };

  for (const char **name = chosen != NULL && *chosen != '\0' ? only : usual; *name != NULL; name++)
    {
      g_autofree char *path = g_find_program_in_path (*name);

      if (path != NULL && (for_gguf || is_ollama (path)))
        return g_canonicalize_filename (path, NULL);
    }

  g_set_error_literal (error, RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE,
                       for_gguf ? _ ("Install Ollama or llama-server to run a model here.")
                                : _ ("Install Ollama to run this model."));
  return NULL;
}

static guint16
find_free_port (GError **error)
{
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;

  if (!g_socket_listener_add_address (listener, any, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP,
                                      NULL, &bound, error))
    return 0;

  g_socket_listener_close (listener);
  return g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
}

static char *
get_url (const Server *self, const char *path)
{
  return g_strdup_printf ("http://127.0.0.1:%u%s", self->port, path);
}

static GSubprocess *
spawn (Server *self, const char *const *argv, const char *log, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree char *path = g_build_filename (self->folder, log, NULL);
  g_autofree char *host = get_url (self, "");
  /* Options are passed as environment variables: an older llama-server ignores a variable that it
   * does not know, but fails on an unknown flag. */
  const char *const variables[][2] = {
    { "LLAMA_ARG_CACHE_RAM", "1024" },
    { "LLAMA_ARG_REASONING", "off" },
    { "OLLAMA_CONTEXT_LENGTH", CONTEXT_TOKENS },
    { "OLLAMA_HOST", host },
    { "OLLAMA_KEEP_ALIVE", "30m" },
    { "OLLAMA_MODELS", self->folder },
    { "OLLAMA_NO_CLOUD", "1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    g_subprocess_launcher_setenv (launcher, variables[i][0], variables[i][1], TRUE);
  g_subprocess_launcher_unsetenv (launcher, "LLAMA_API_KEY");

  /* Otherwise Ollama would write to the user's home folder. */
  if (self->is_ollama)
    g_subprocess_launcher_setenv (launcher, "HOME", self->folder, TRUE);

  g_unlink (path);
  g_subprocess_launcher_set_stdout_file_path (launcher, path);
  g_subprocess_launcher_set_cwd (launcher, self->folder);
  return rv_child_spawn (launcher, argv, self->is_ollama ? SIGTERM : SIGKILL, error);
}

/* The first error in a log is the cause of the others. */
static gboolean
fail_as_logged (Server *self, const char *log, GError **error)
{
  g_autofree char *path = g_build_filename (self->folder, log, NULL);
  g_autoptr (GRegex) regex =
      g_regex_new ("\\berror\\b[^=][[:print:]]{1,300}", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;
  g_autofree char *line = NULL;

  if (g_file_get_contents (path, &text, NULL, NULL) && g_regex_match (regex, text, 0, &match))
    line = g_match_info_fetch (match, 0);

  /* Translators: what a program gave as its error, and the path of a file */
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("%s. Its log is %s"),
               line != NULL ? line : _ ("It gave no reason"), path);
  return FALSE;
}

static gboolean
wait_until_ready (Server *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (SoupSession) session = soup_session_new_with_options (
      "proxy-resolver", NULL, "idle-timeout", 0, "timeout", ANSWER_SECONDS, NULL);
  g_autofree char *url = get_url (self, self->is_ollama ? "/api/version" : "/health");
  gint64 end = g_get_monotonic_time () + START_SECONDS * G_TIME_SPAN_SECOND;

  while (rv_child_is_running (self->child) && g_get_monotonic_time () < end)
    {
      g_autoptr (SoupMessage) message = soup_message_new (SOUP_METHOD_GET, url);
      g_autoptr (GBytes) body = soup_session_send_and_read (session, message, cancellable, NULL);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (body != NULL && soup_message_get_status (message) == SOUP_STATUS_OK)
        return TRUE;
      rv_sleep_unless_cancelled (POLL_SECONDS, cancellable);
    }
  return fail_as_logged (self, "server.log", error);
}

/* A conversion leaves several times the model's size behind. */
static void
remove_unused_blobs (Server *self)
{
  g_autofree char *blobs = g_build_filename (self->folder, "blobs", NULL);
  g_autofree char *path = g_build_filename (self->folder, "manifests", "registry.ollama.ai",
                                            "library", RV_OWN_SERVER_MODEL, "latest", NULL);
  g_autoptr (GDir) dir = g_dir_open (blobs, 0, NULL);
  g_autofree char *manifest = NULL;
  const char *name;

  if (dir == NULL || !g_file_get_contents (path, &manifest, NULL, NULL))
    return;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *blob = g_build_filename (blobs, name, NULL);

      if (g_str_has_prefix (name, "sha256-") &&
          strstr (manifest, name + strlen ("sha256-")) == NULL)
        g_unlink (blob);
    }
}

/* A file's size and time, which tell when it has changed. */
static void
append_stamp (GString *recipe, const char *path)
{
  GStatBuf status = { 0 };

  g_stat (path, &status);
  g_string_append_printf (recipe, "# %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n",
                          (gint64) status.st_size, (gint64) status.st_mtime);
}

/* Another version of Ollama may load a projector that this one cannot, so that is stamped too. */
static char *
write_recipe (Server *self, const char *projector)
{
  const RvDownload *download = rv_downloads_find_like (self->file);
  GString *recipe = g_string_new (NULL);

  append_stamp (recipe, self->file);
  g_string_append_printf (recipe, "FROM \"%s\"\n", self->file);
  if (projector != NULL)
    {
      append_stamp (recipe, self->program);
      append_stamp (recipe, projector);
      g_string_append_printf (recipe, "FROM \"%s\"\n", projector);
    }
  return g_string_free (g_string_append (recipe, download != NULL ? download->modelfile : ""),
                        FALSE);
}

static gboolean
create (Server *self, const char *projector, GCancellable *cancellable, GError **error)
{
  g_autofree char *recipe = write_recipe (self, projector);
  g_autofree char *path = g_build_filename (self->folder, "Modelfile", NULL);
  g_autoptr (GSubprocess) child = NULL;
  const char *argv[] = {
    self->program,
    "create",
    RV_OWN_SERVER_MODEL,
    g_file_test (self->file, G_FILE_TEST_IS_DIR) ? "-q" : NULL,
    "q8_0",
    NULL,
  };

  if (!g_file_set_contents (path, recipe, -1, error) ||
      (child = spawn (self, argv, "import.log", error)) == NULL)
    return FALSE;

  if (!g_subprocess_wait (child, cancellable, error))
    {
      g_subprocess_force_exit (child);
      return FALSE;
    }
  return g_subprocess_get_successful (child) || fail_as_logged (self, "import.log", error);
}

/* A request without a prompt only loads the model. */
static gboolean
load (Server *self, GCancellable *cancellable)
{
  static const char request[] = "{\"model\": \"" RV_OWN_SERVER_MODEL "\"}";
  g_autoptr (SoupSession) session = soup_session_new_with_options (
      "proxy-resolver", NULL, "idle-timeout", 0, "timeout", START_SECONDS, NULL);
  g_autofree char *url = get_url (self, "/api/generate");
  g_autoptr (SoupMessage) message = soup_message_new (SOUP_METHOD_POST, url);
  g_autoptr (GBytes) question = g_bytes_new_static (request, strlen (request));
  g_autoptr (GBytes) answer = NULL;

  soup_message_set_request_body_from_bytes (message, "application/json", question);
  answer = soup_session_send_and_read (session, message, cancellable, NULL);
  return answer != NULL && soup_message_get_status (message) == SOUP_STATUS_OK;
}

/* Ollama imports any projector, but with some it then cannot load the model at all. If it cannot
 * load it without one either, the projector may not be the cause, and is tried again next time. */
static gboolean
create_with_projector (Server *self, GCancellable *cancellable, GError **error)
{
  if (create (self, self->projector, cancellable, NULL) && load (self, cancellable))
    return TRUE;
  return !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         create (self, NULL, cancellable, error) &&
         (load (self, cancellable) || fail_as_logged (self, "server.log", error));
}

/* Ollama runs only its own copy of a model, so the file is imported, and again when it has
 * changed. */
static gboolean
import (Server *self, GCancellable *cancellable, GError **error)
{
  g_autofree char *recipe = write_recipe (self, self->projector);
  g_autofree char *done = g_build_filename (self->folder, "Modelfile.done", NULL);
  g_autofree char *before = NULL;

  if (g_file_get_contents (done, &before, NULL, NULL) && g_str_equal (before, recipe))
    return TRUE;

  g_unlink (done);
  if (self->projector != NULL ? !create_with_projector (self, cancellable, error)
                              : !create (self, NULL, cancellable, error))
    return FALSE;

  remove_unused_blobs (self);
  return g_file_set_contents (done, recipe, -1, error);
}

static gboolean
launch (Server *self, const char *const *argv, GCancellable *cancellable, GError **error)
{
  g_clear_object (&self->child);
  self->child = spawn (self, argv, "server.log", error);
  return self->child != NULL && wait_until_ready (self, cancellable, error);
}

static gboolean
launch_llama_server (Server *self, const char *projector, GCancellable *cancellable, GError **error)
{
  const RvDownload *download = rv_downloads_find_like (self->file);
  g_autofree char *port = g_strdup_printf ("%u", self->port);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) argv = NULL;

  /* clang-format off */
  g_strv_builder_add_many (builder,
    self->program, "--model", self->file, "--alias", RV_OWN_SERVER_MODEL,
    "--host", "127.0.0.1", "--port", port, "--ctx-size", CONTEXT_TOKENS,
    "--parallel", "1", "--jinja", "--no-slots", NULL);
  /* clang-format on */
  if (download != NULL && download->template != NULL)
    g_strv_builder_add_many (builder, "--chat-template", download->template, NULL);
  if (projector != NULL)
    g_strv_builder_add_many (builder, "--mmproj", projector, NULL);

  argv = g_strv_builder_end (builder);
  return launch (self, (const char *const *) argv, cancellable, error);
}

/* A model that reads no images is better than none, so a projector that does not load is left out.
 */
static gboolean
start_llama_server (Server *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (launch_llama_server (self, self->projector, cancellable, &cause))
    return TRUE;

  if (self->projector == NULL || self->child == NULL || rv_child_is_running (self->child))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  rv_debug (RV_LOG_MODEL, "Starting without %s: %s", self->projector, cause->message);
  return launch_llama_server (self, NULL, cancellable, error);
}

static gboolean
start_ollama (Server *self, GCancellable *cancellable, GError **error)
{
  const char *argv[] = { self->program, "serve", NULL };

  return launch (self, argv, cancellable, error) && import (self, cancellable, error);
}

static Server *
server_new (const char *file, const char *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (Server) self = g_new0 (Server, 1);
  g_autoptr (GError) cause = NULL;
  GStatBuf status;

  if (g_stat (file, &status) != 0)
    {
      const char *reason = g_strerror (errno);

      g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_MODEL,
                   _ ("The model’s file %s cannot be read: %s"), file, reason);
      return NULL;
    }

  self->file = g_strdup (file);
  self->projector = rv_weights_find_projector (file);
  self->folder = g_strdup (folder);
  self->program = rv_own_server_find_program (!S_ISDIR (status.st_mode), error);
  if (self->program == NULL)
    return NULL;

  self->is_ollama = is_ollama (self->program);
  self->port = find_free_port (&cause);
  if (self->port != 0 &&
      (self->is_ollama ? start_ollama : start_llama_server) (self, cancellable, &cause))
    return g_steal_pointer (&self);

  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE,
                 /* Translators: a program, and a cause */
                 _ ("%s could not start the model: %s"),
                 self->is_ollama ? "Ollama" : "llama-server", cause->message);
  return NULL;
}

static char *
find_running (const char *file)
{
  const Server *server;
  char *url;

  G_LOCK (servers);
  server = servers != NULL ? g_hash_table_lookup (servers, file) : NULL;
  url = server != NULL && rv_child_is_running (server->child) ? get_url (server, "/v1") : NULL;
  G_UNLOCK (servers);
  return url;
}

char *
rv_own_server_ensure (const char *file, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA1, file, -1);
  g_autofree char *folder =
      g_build_filename (g_get_user_cache_dir (), "reviewer", "servers", name, NULL);
  g_auto (RvFolderLock) lock = -1;
  Server *server;
  char *url;

  /* It looks again after taking the lock, since another thread may have started the server
   * meanwhile. */
  if ((url = find_running (file)) != NULL ||
      (lock = rv_folder_lock (folder, cancellable, error)) < 0 ||
      (url = find_running (file)) != NULL ||
      (server = server_new (file, folder, cancellable, error)) == NULL)
    return url;

  url = get_url (server, "/v1");
  G_LOCK (servers);
  if (servers == NULL)
    servers = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) server_free);
  g_hash_table_replace (servers, server->file, server);
  G_UNLOCK (servers);
  return url;
}

void
rv_own_server_stop_if_outdated (const char *file)
{
  g_autofree char *projector = rv_weights_find_projector (file);
  const Server *server;

  G_LOCK (servers);
  server = servers != NULL ? g_hash_table_lookup (servers, file) : NULL;
  if (server != NULL && g_strcmp0 (server->projector, projector) != 0)
    g_hash_table_remove (servers, file);
  G_UNLOCK (servers);
}

void
rv_own_server_stop (const char *file)
{
  G_LOCK (servers);
  if (servers != NULL)
    g_hash_table_remove (servers, file);
  G_UNLOCK (servers);
}
