/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-workstation.h"

/* Prints all settings if @key is NULL. */
static gboolean
print_setting (JsonObject *settings, const char *key, GError **error)
{
  g_autofree char *json = NULL;

  if (key != NULL && rv_json_lookup (settings, key) == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no setting “%s”."), key);

  json = key != NULL ? rv_json_print (rv_json_lookup (settings, key), TRUE)
                     : rv_json_print_object (settings, TRUE);
  rv_output_json (json);
  return TRUE;
}

gboolean
rv_command_config_get (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (invocation->project, error);

  return draft != NULL && print_setting (draft->settings, invocation->operands[0], error);
}

gboolean
rv_command_config_set (RvInvocation *invocation, GError **error)
{
  return rv_project_set_draft (invocation->project, invocation->operands[0],
                               invocation->operands[1], error);
}

gboolean
rv_command_config_publish (RvInvocation *invocation, GError **error)
{
  return rv_project_publish (invocation->project, error);
}

gboolean
rv_command_workstation_get (RvInvocation *invocation, GError **error)
{
  g_autoptr (JsonObject) settings = rv_workstation_load (error);

  return settings != NULL && print_setting (settings, invocation->operands[0], error);
}

gboolean
rv_command_workstation_set (RvInvocation *invocation, GError **error)
{
  return rv_workstation_set (invocation->operands[0], invocation->operands[1], error);
}
