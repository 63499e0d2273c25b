/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "cli/rv-output.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-integration-keys.h"

gboolean
rv_command_key_create (RvInvocation *invocation, GError **error)
{
  g_autofree char *name = rv_text_tidy (invocation->operands[0]);
  g_autofree char *secret = rv_integration_keys_create (invocation->project, name, error);
  g_autoptr (JsonObject) object = json_object_new ();

  if (secret == NULL)
    return FALSE;

  json_object_set_string_member (object, "name", name);
  json_object_set_string_member (object, "key", secret);
  if (invocation->json)
    rv_output_object (object);
  else
    rv_output_line ("%s", secret);
  return TRUE;
}

static void
print_key (JsonObject *key)
{
  const char *name = rv_json_string (key, "name");

  if (rv_json_string (key, "revoked_at") != NULL)
    rv_output_line (_ ("%s: revoked %s"), name, rv_json_string (key, "revoked_at"));
  else if (rv_json_string (key, "used_at") != NULL)
    rv_output_line (_ ("%s: last used %s"), name, rv_json_string (key, "used_at"));
  else
    rv_output_line (_ ("%s: never used"), name);
}

gboolean
rv_command_key_list (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonArray) keys = rv_integration_keys_list (invocation->project, error);

  if (keys != NULL && invocation->json)
    rv_output_array (keys);
  for (guint i = 0; !invocation->json && i < rv_json_length (keys); i++)
    print_key (rv_json_object_at (keys, i));
  return keys != NULL;
}

gboolean
rv_command_key_revoke (RvInvocation *invocation, GError **error)
{
  return rv_integration_keys_revoke (invocation->project, invocation->operands[0], error);
}
