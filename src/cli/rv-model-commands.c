/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-command.h"

#include <glib/gi18n.h>

#include "agent/rv-exam.h"
#include "cli/rv-heartbeat.h"
#include "cli/rv-output.h"
#include "core/rv-error.h"
#include "core/rv-text.h"
#include "llm/rv-models.h"

static gboolean
read_price (const char *text, double *price, GError **error)
{
  if (text == NULL)
    return TRUE;

  if (!g_regex_match_simple ("^([0-9]{1,9}|[0-9]{0,9}\\.[0-9]+)$", text, 0, 0))
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("A price is that of a million tokens, written as in 0.25."));
  *price = g_ascii_strtod (text, NULL);
  return TRUE;
}

static gboolean
apply_flags (const RvInvocation *invocation, RvModel *model, GError **error)
{
  gint64 max_runs = model->max_runs;

  if (invocation->max_runs != NULL &&
      !g_ascii_string_to_signed (invocation->max_runs, 10, 1, RV_MODEL_MOST_RUNS, &max_runs, NULL))
    return rv_fail (error, RV_ERROR_INVALID, _ ("--max-runs must be a number from 1 to %d."),
                    RV_MODEL_MOST_RUNS);
  model->max_runs = (int) max_runs;

  if (invocation->style != NULL)
    model->guided = g_str_equal (invocation->style, "guided");
  if (invocation->style != NULL && !model->guided && !g_str_equal (invocation->style, "tools"))
    return rv_fail (error, RV_ERROR_INVALID, _ ("--style must be tools or guided."));

  if (invocation->api != NULL)
    rv_text_replace (&model->api, invocation->api);
  if (invocation->key_env != NULL)
    {
      rv_text_replace (&model->key_env, invocation->key_env);
      model->has_key = FALSE;
    }
  return read_price (invocation->input_price, &model->input_price, error) &&
         read_price (invocation->output_price, &model->output_price, error) &&
         read_price (invocation->cached_price, &model->cached_price, error);
}

gboolean
rv_command_model_add (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvModel) model =
      rv_model_new (invocation->operands[0], invocation->url, invocation->model);

  return apply_flags (invocation, model, error) && rv_models_add (model, NULL, error);
}

static gboolean
differs (const char *given, const char *stored)
{
  return given != NULL && !g_str_equal (given, stored);
}

gboolean
rv_command_model_set (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvModel) model = rv_models_get (invocation->operands[0], error);
  gboolean had_default_runs;

  if (model == NULL)
    return FALSE;

  /* The results of the last test no longer apply if this is now another model. */
  if (differs (invocation->url, model->url) || differs (invocation->model, model->id) ||
      differs (invocation->api, model->api))
    rv_model_copy_findings (model, NULL);

  had_default_runs = model->max_runs == rv_model_get_default_max_runs (model);
  if (invocation->url != NULL)
    {
      rv_text_replace (&model->url, invocation->url);
      g_clear_pointer (&model->file, g_free);
    }
  if (invocation->model != NULL)
    rv_text_replace (&model->id, invocation->model);
  if (had_default_runs)
    model->max_runs = rv_model_get_default_max_runs (model);

  return apply_flags (invocation, model, error) && rv_models_update (model, NULL, error);
}

static gboolean
set_enabled (const char *name, gboolean enabled, GError **error)
{
  g_autoptr (RvModel) model = rv_models_get (name, error);

  if (model == NULL)
    return FALSE;

  model->enabled = enabled;
  return rv_models_update (model, NULL, error);
}

gboolean
rv_command_model_enable (RvInvocation *invocation, GError **error)
{
  return set_enabled (invocation->operands[0], TRUE, error);
}

gboolean
rv_command_model_disable (RvInvocation *invocation, GError **error)
{
  return set_enabled (invocation->operands[0], FALSE, error);
}

gboolean
rv_command_model_default (RvInvocation *invocation, GError **error)
{
  return rv_models_set_default (invocation->operands[0], error);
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
      const char *place = model->file != NULL ? model->file : model->url;

      if (invocation->json)
        json_array_add_object_element (array, rv_model_to_json (model));
      else if (!model->enabled)
        /* Translators: a model's name, its id on the server, and the server's address */
        rv_output_line (_ ("%s (disabled): %s at %s"), model->name, model->id, place);
      else
        /* Translators: a model's name, its id on the server, and the server's address */
        rv_output_line (model->is_default ? _ ("%s (default): %s at %s") : _ ("%s: %s at %s"),
                        model->name, model->id, place);
    }

  if (invocation->json)
    rv_output_array (array);
  return TRUE;
}

void
rv_command_print_findings (const RvInvocation *invocation, const RvModel *model)
{
  if (invocation->json)
    {
      g_autoptr (JsonObject) object = rv_model_to_json (model);

      rv_output_object (object);
      return;
    }

  rv_output_line (_ ("%s answers."), model->name);
  rv_output_line ("%s", model->calls_tools ? _ ("It calls tools.") : _ ("It does not call tools."));
  rv_output_line ("%s",
                  model->reads_images ? _ ("It reads images.") : _ ("It does not read images."));
  rv_output_line ("%s", model->gives_reasoning ? _ ("It gives its reasoning.")
                                               : _ ("It gives no reasoning."));
  if (model->guided)
    rv_output_line (
        "%s", _ ("It will be guided with closed questions, since tools are too much for it."));
  if (model->context_size > 0)
    rv_output_line (
        ngettext ("Context size: %d token", "Context size: %d tokens", model->context_size),
        (int) model->context_size);
  for (RvDuty duty = 0; duty < RV_N_DUTIES; duty++)
    {
      g_autofree char *marks = rv_marks_describe (&model->marks[duty], duty);

      rv_output_line ("%s", marks);
    }
}

/* Tests @model and reports each phase, since a model that must first be loaded takes minutes. */
static gboolean
probe (RvModel *model, GError **error)
{
  g_autoptr (RvHeartbeat) heartbeat = rv_model_is_local (model) ? rv_heartbeat_new () : NULL;

  return rv_exam_test_model (model, heartbeat != NULL ? rv_heartbeat_begin : NULL, heartbeat, NULL,
                             error);
}

gboolean
rv_command_model_test (RvInvocation *invocation, GError **error)
{
  g_autoptr (RvModel) model = rv_models_get (invocation->operands[0], error);

  if (model == NULL || !probe (model, error) || !rv_models_store_findings (model, error))
    return FALSE;

  rv_command_print_findings (invocation, model);
  return TRUE;
}

gboolean
rv_command_model_remove (RvInvocation *invocation, GError **error)
{
  return rv_models_remove (invocation->operands[0], error);
}
