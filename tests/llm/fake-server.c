/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Stands in for llama-server and Ollama. It answers with its process id, and does what a word in
 * its weights says: "broken" ones do not load, and "silent" ones never answer. It notes how it
 * was started. A projector that is "unfit" does not load, which Ollama finds out only when asked.
 */

#include <libsoup/soup.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static char *
read_file (const char *path)
{
  char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? text : g_strdup ("");
}

static const char *
get_option (char **argv, const char *name)
{
  while (*argv != NULL && !g_str_equal (*argv, name))
    argv++;
  return *argv != NULL ? argv[1] : "";
}

static gboolean
load (const char *path)
{
  g_autofree char *weights = read_file (path);

  if (strstr (weights, "broken") == NULL)
    return g_file_set_contents ("loaded", weights, -1, NULL);

  g_printerr ("loading\nerror: unknown <architecture>\nexiting\n");
  return FALSE;
}

static gboolean
is_unfit (const char *projector)
{
  g_autofree char *weights = read_file (projector);

  return strstr (weights, "unfit") != NULL;
}

static gboolean
has_unfit_projector (void)
{
  g_autofree char *recipe = read_file ("Modelfile");
  g_auto (GStrv) parts = g_strsplit (recipe, "\"", 5);

  return g_strv_length (parts) == 5 && is_unfit (parts[3]);
}

static gboolean
create (char **argv)
{
  g_autofree char *recipe = read_file ("Modelfile");
  g_auto (GStrv) parts = g_strsplit (recipe, "\"", 3);
  g_autofree char *before = read_file ("imports");
  g_autofree char *after = g_strconcat (before, "[", get_option (argv, "-q"), "]", NULL);

  return load (parts[1]) && g_file_set_contents ("imports", after, -1, NULL);
}

static void
answer (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
        gpointer data)
{
  SoupMessageBody *request = soup_server_message_get_request_body (message);
  g_autofree char *body = g_strndup (request->length > 0 ? request->data : "", request->length);
  g_autofree char *weights = read_file ("loaded");
  char *reply = g_strdup_printf ("{\"choices\": [{\"finish_reason\": \"stop\", \"message\":"
                                 " {\"content\": \"{\\\"total\\\": \\\"%d\\\"}\"}}]}",
                                 getpid ());

  soup_server_message_set_status (message,
                                  g_str_equal (path, "/api/generate") && has_unfit_projector ()
                                      ? SOUP_STATUS_INTERNAL_SERVER_ERROR
                                      : SOUP_STATUS_OK,
                                  NULL);
  soup_server_message_set_response (message, "application/json", SOUP_MEMORY_TAKE, reply,
                                    strlen (reply));

  if (strstr (body, "Crash always") != NULL ||
      (strstr (body, "Crash once") != NULL && mkdir ("crashed", 0700) == 0))
    _exit (1);

  if (*body != '\0' && strstr (weights, "silent") != NULL)
    for (;;)
      pause ();
}

static void
stop_group (int number)
{
  kill (0, SIGKILL);
}

int
main (int argc, char **argv)
{
  g_autoptr (SoupServer) server = NULL;
  const char *port = get_option (argv, "--port");
  g_autofree char *arguments = g_strjoinv (" ", argv);

  if (g_strcmp0 (argv[1], "create") == 0)
    return create (argv) ? 0 : 1;

  if (g_strcmp0 (argv[1], "serve") == 0)
    {
      /* Ollama has a process for the model, which it stops only if it is asked to end. */
      if (fork () == 0)
        for (;;)
          pause ();
      (void) signal (SIGTERM, stop_group);
      port = strrchr (g_getenv ("OLLAMA_HOST"), ':') + 1;
    }
  else if (is_unfit (get_option (argv, "--mmproj")) ||
           !g_file_set_contents ("arguments", arguments, -1, NULL) ||
           !load (get_option (argv, "--model")))
    return 1;

  server = soup_server_new (NULL, NULL);
  soup_server_add_handler (server, NULL, answer, NULL, NULL);
  if (!soup_server_listen_local (server, (guint) g_ascii_strtoull (port, NULL, 10),
                                 SOUP_SERVER_LISTEN_IPV4_ONLY, NULL))
    return 1;

  for (;;)
    g_main_context_iteration (NULL, TRUE);
}
