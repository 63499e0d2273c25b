/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-client-config.h"

#include "core/rv-json.h"
#include "store/rv-sandbox.h"

#define PLACEHOLDER "YOUR-KEY"

static JsonObject *
add_server (JsonObject *root)
{
  return rv_json_add_object (rv_json_add_object (root, "mcpServers"), "reviewer");
}

static char *
find_program (void)
{
  g_autofree char *own = g_file_read_link ("/proc/self/exe", NULL);

  return own != NULL ? g_canonicalize_filename ("../reviewer-cli", own) : g_strdup ("reviewer-cli");
}

char *
rv_client_config_write_stdio (const char *project_dir, const char *secret)
{
  gboolean is_flatpak = rv_sandbox_is_on ();
  const char *words[] = {
    "run", "--command=reviewer-cli", APP_ID, "--project", project_dir, "mcp"
  };
  g_autofree char *program = is_flatpak ? g_strdup ("flatpak") : find_program ();
  g_autoptr (JsonObject) root = json_object_new ();
  JsonObject *server = add_server (root);
  JsonArray *arguments;
  JsonObject *environment;

  g_return_val_if_fail (project_dir != NULL, NULL);

  json_object_set_string_member (server, "command", program);
  arguments = rv_json_add_array (server, "args");
  for (gsize i = is_flatpak ? 0 : 3; i < G_N_ELEMENTS (words); i++)
    json_array_add_string_element (arguments, words[i]);

  /* Clients pass on few environment variables. These are needed to reach the keyring, the portals
   * and the Auditor's model; a Flatpak sets the last by itself. */
  environment = rv_json_add_object (server, "env");
  json_object_set_string_member (environment, "REVIEWER_KEY",
                                 secret != NULL ? secret : PLACEHOLDER);
  rv_json_put_string (environment, "XDG_RUNTIME_DIR", g_getenv ("XDG_RUNTIME_DIR"));
  rv_json_put_string (environment, "XDG_CONFIG_HOME", is_flatpak ? NULL : g_get_user_config_dir ());
  return rv_json_print_object (root, TRUE);
}

char *
rv_client_config_write_http (guint16 port, const char *secret)
{
  g_autofree char *url = g_strdup_printf ("http://127.0.0.1:%u/mcp", port);
  g_autofree char *bearer = g_strconcat ("Bearer ", secret != NULL ? secret : PLACEHOLDER, NULL);
  g_autoptr (JsonObject) root = json_object_new ();
  JsonObject *server = add_server (root);

  json_object_set_string_member (server, "type", "http");
  json_object_set_string_member (server, "url", url);
  json_object_set_string_member (rv_json_add_object (server, "headers"), "Authorization", bearer);
  return rv_json_print_object (root, TRUE);
}
