/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "cli/rv-output.h"
#include "core/rv-text.h"
#include "llm/rv-models.h"
#include "llm/rv-probe.h"

gboolean
rv_command_model_add (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvModel) model =
      rv_model_new (invocation->operands[0], invocation->url, invocation->model);

  if (invocation->api != NULL)
    rv_text_replace (&model->api, invocation->api);
  rv_text_replace (&model->key_env, invocation->key_env);
  return rv_models_add (model, NULL, error);
}

gboolean
rv_command_model_list (RvInvocation *invocation, GError **error)
{
  g_autoptr (GPtrArray) models = rv_models_list (error);
  g_autoptr (JsonArray) array = json_array_new ();

  if (models == NULL)
    return FALSE;

  for (guint i = 0; i < models->len; i++)
    {
      const RvModel *model = models->pdata[i];

      if (invocation->json)
        json_array_add_object_element (array, rv_model_to_json (model));
      else
        /* Translators: a model's name, its id on the server, and the server's address */
        rv_output_line (model->is_default ? _ ("%s (default): %s at %s") : _ ("%s: %s at %s"),
                        model->name, model->id, model->url);
    }

  if (invocation->json)
    rv_output_array (array);
  return TRUE;
}

gboolean
rv_command_model_test (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvModel) model = rv_models_find (invocation->operands[0], error);

  if (model == NULL || !rv_model_probe (model, NULL, error) ||
      !rv_models_update (model, NULL, error))
    return FALSE;

  if (invocation->json)
    {
      g_autoptr (JsonObject) object = rv_model_to_json (model);

      rv_output_object (object);
      return TRUE;
    }

  rv_output_line (_ ("%s answers."), model->name);
  rv_output_line ("%s", model->calls_tools ? _ ("It calls tools.") : _ ("It does not call tools."));
  rv_output_line ("%s",
                  model->reads_images ? _ ("It reads images.") : _ ("It does not read images."));
  rv_output_line ("%s", model->gives_reasoning ? _ ("It gives its reasoning.")
                                               : _ ("It gives no reasoning."));
  if (model->context_size > 0)
    rv_output_line (_ ("Context size: %d tokens"), (int) model->context_size);
  return TRUE;
}

gboolean
rv_command_model_remove (RvInvocation *invocation, GError **error)
{
  return rv_models_remove (invocation->operands[0], error);
}
