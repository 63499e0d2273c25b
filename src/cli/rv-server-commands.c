/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>
#include <signal.h>

#include "cli/rv-arguments.h"
#include "cli/rv-output.h"
#include "cli/rv-watch.h"
#include "server/rv-client-config.h"
#include "server/rv-openapi.h"
#include "server/rv-server.h"
#include "server/rv-stdio.h"
#include "store/rv-integration-keys.h"

#define KEY_VARIABLE "REVIEWER_KEY"

static gboolean
read_port (const RvInvocation *invocation, guint64 *port, GError **error)
{
  *port = RV_SERVER_DEFAULT_PORT;
  return rv_arguments_read_number ("--port", invocation->port, G_MAXUINT16, port, error);
}

static void
print_address (const RvInvocation *invocation, guint16 port)
{
  g_autofree char *url = g_strdup_printf ("http://127.0.0.1:%u", port);
  g_autofree char *json = g_strdup_printf ("{\"url\":\"%s\",\"port\":%u}", url, port);

  if (invocation->json)
    rv_output_json (json);
  else
    rv_output_line ("%s", url);
  (void) fflush (stdout);
}

gboolean
rv_command_serve (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvServer) server = NULL;
  guint64 port;
  gboolean done;

  if (read_port (invocation, &port, error))
    server = rv_server_start (rv_project_get_dir (invocation->project), port, error);
  if (server == NULL)
    return FALSE;

  print_address (invocation, rv_server_get_port (server));
  done = rv_watch_run (invocation->project, invocation->json, error);

  rv_server_stop (server);
  while (rv_server_is_busy (server))
    g_main_context_iteration (NULL, TRUE);
  return done;
}

gboolean
rv_command_mcp (RvInvocation *invocation, GError **error)
{
  const char *secret = g_getenv (KEY_VARIABLE);
  g_autoptr (RvIntegrationKey) key = rv_integration_keys_use (invocation->project, secret, error);

  if (key == NULL)
    {
      g_prefix_error (error, KEY_VARIABLE ": ");
      return FALSE;
    }

  /* The checks of a decision must finish even if the client has closed the pipe. */
  (void) signal (SIGPIPE, SIG_IGN);
  rv_stdio_serve (invocation->project, secret, stdin, stdout);
  return TRUE;
}

gboolean
rv_command_client_config (RvInvocation *invocation, GError **error)
{
  const char *secret = g_getenv (KEY_VARIABLE);
  g_autofree char *json = NULL;
  guint64 port;

  if (!read_port (invocation, &port, error))
    return FALSE;

  json = invocation->port != NULL
             ? rv_client_config_write_http (port, secret)
             : rv_client_config_write_stdio (rv_project_get_dir (invocation->project), secret);
  rv_output_json (json);
  return TRUE;
}

gboolean
rv_command_openapi (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonObject) description = rv_openapi_describe ();

  rv_output_object (description);
  return TRUE;
}
