/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-demo-settings.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"
#include "core/rv-template.h"
#include "exchange/rv-catalog-import.h"
#include "exchange/rv-demo.h"

/* The wording of data/demo/settings.json is here, where gettext finds it. */
/* clang-format off */
static const struct
{
  const char *key;
  const char *member;
  const char *text;
} wording[] = {
  { "steps.page_check", "title", N_ ("Page Check") },
  { "steps.regular", "title", N_ ("Regular Vendor?") },
  { "steps.assets", "title", N_ ("Fixed Assets") },
  { "steps.agent.send_to.assets", "title", N_ ("Fixed Assets") },
  { "steps.agent.send_to.assets", "use_when", N_ ("It is for a machine or a vehicle.") },
  { "classes.receipt.fields.cost_centre", "title", N_ ("Cost centre") },
  { "classes.receipt.fields.cost_centre", "description", N_ ("The department that pays") },
};
/* clang-format on */

static JsonObject *
load_additions (void)
{
  g_autoptr (GBytes) bytes = rv_demo_read_file ("settings", ".json");
  JsonObject *settings = rv_json_parse_object (g_bytes_get_data (bytes, NULL), -1, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (wording); i++)
    rv_json_put_string (rv_json_object (settings, wording[i].key), wording[i].member,
                        gettext (wording[i].text));
  return settings;
}

/* Without the labels that the language packs supply. */
static JsonObject *
copy_stored_settings (const RvConfig *config)
{
  g_autofree char *json = rv_config_to_json (config);

  return rv_json_parse_object (json, -1, NULL);
}

/* An order is optional here, so its rules pass without one. */
static void
add_purchase_order (JsonObject *additions)
{
  static const char *const rules[] = { "rules.same_order", "rules.within_order" };
  g_autoptr (RvConfig) template = rv_template_new ("orders", NULL);
  g_autoptr (JsonObject) settings = copy_stored_settings (template);

  json_object_set_member (additions, "classes.purchase_order",
                          json_node_copy (rv_json_lookup (settings, "classes.purchase_order")));
  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      JsonObject *rule = rv_json_node_object (rv_json_lookup (settings, rules[i]));
      g_autofree char *expression =
          g_strconcat ("count(purchase_order) == 0 or ", rv_json_string (rule, "expression"), NULL);

      json_object_set_string_member (rule, "expression", expression);
      json_object_set_object_member (additions, rules[i], json_object_ref (rule));
    }
}

/* All at once, since checking a configuration after each setting would delay the window. */
static RvConfig *
extend (const RvConfig *config, GError **error)
{
  g_autoptr (JsonObject) settings = copy_stored_settings (config);
  g_autoptr (JsonObject) additions = load_additions ();
  g_autoptr (GList) keys = NULL;
  g_autofree char *json = NULL;

  add_purchase_order (additions);
  keys = json_object_get_members (additions);
  for (const GList *l = keys; l != NULL; l = l->next)
    rv_json_assign (settings, l->data, json_object_dup_member (additions, l->data));

  json = rv_json_print_object (settings, FALSE);
  return rv_config_new (json, error);
}

gboolean
rv_demo_settings_publish (RvProject *project, GError **error)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (project, error);
  g_autoptr (RvConfig) published = draft != NULL ? rv_project_get_config (project, 0, error) : NULL;
  g_autoptr (RvConfig) extended = published != NULL ? extend (published, error) : NULL;
  g_autoptr (RvConfig) extended_draft = NULL;

  if (extended == NULL || !rv_project_replace_draft (project, draft, extended, error) ||
      !rv_project_publish (project, error))
    return FALSE;
  if (json_object_equal (draft->settings, published->settings))
    return TRUE;

  extended_draft = extend (draft, error);
  return extended_draft != NULL &&
         rv_project_replace_draft (project, extended, extended_draft, error);
}

static gboolean
import_catalog (RvProject *project, const char *name, const char *file_name, GError **error)
{
  g_autofree char *uri = g_strconcat ("resource://" RV_DEMO_RESOURCES, file_name, NULL);
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autoptr (RvCatalog) catalog = rv_catalog_import (project, name, file, NULL, error);

  return catalog != NULL;
}

gboolean
rv_demo_settings_import_catalogs (RvProject *project, GError **error)
{
  return import_catalog (project, "Regular vendors", "regular-vendors.csv", error) &&
         import_catalog (project, "Cost centres", "cost-centres.csv", error);
}

gboolean
rv_demo_settings_choose_runner (RvProject *project, gboolean has_model, GError **error)
{
  const char *runner = has_model ? "built_in" : "page_check";
  g_autofree char *chosen = rv_project_get_property (project, "demo_runner");
  g_autofree char *json = g_strdup_printf ("\"%s\"", runner);
  g_autoptr (RvConfig) draft = rv_project_get_draft (project, error);
  g_autoptr (RvConfig) published = draft != NULL ? rv_project_get_config (project, 0, error) : NULL;
  const RvStep *step;

  if (published == NULL)
    return FALSE;

  step = rv_config_find_step (published, "agent");
  if (step == NULL || g_strcmp0 (chosen, runner) == 0 ||
      (chosen != NULL && !rv_step_is (step, "runner", chosen)) ||
      !json_object_equal (draft->settings, published->settings))
    return TRUE;

  /* Without the step Page Check the model gets every document, and should not read each twice. */
  if (rv_config_find_step (published, "page_check") != NULL &&
      !rv_project_set_draft (project, "steps.agent.second_review.when",
                             has_model ? "\"always\"" : "\"off\"", error))
    return FALSE;

  return rv_project_set_draft (project, "steps.agent.runner", json, error) &&
         rv_project_publish (project, error) &&
         rv_project_set_property (project, "demo_runner", runner, error);
}
