/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-settings-upgrade.h"

#include <gio/gio.h>

#include "core/rv-debug.h"
#include "core/rv-json.h"
#include "core/rv-template.h"
#include "core/rv-text.h"
#include "store/rv-label-upgrade.h"

/* A project has its own copy of the invoice template. settings-N.json lists how format N changed
 * that: the fields and rules that are new, the entries of lists, and the rules as they were. What
 * the owner has changed or removed stays so. */

#define FIELDS "classes.invoice.fields"

/* The rule that stands beside an owner's own for the amount due, and how it starts. */
#define SECOND_RULE "rules.amount_due_with_nothing_prepaid"
#define IF_NOTHING_PREPAID "not empty(prepaid_total) or "

/* Skips a change that would make the owner's settings invalid. Takes @value. */
static void
try_setting (RvConfig **config, const char *key, JsonNode *value)
{
  RvConfig *changed = rv_config_with_setting (*config, key, value, NULL);

  json_node_unref (value);
  if (changed != NULL)
    {
      rv_config_unref (*config);
      *config = changed;
    }
}

static JsonNode *
take_array (JsonArray *array)
{
  JsonNode *node = json_node_new (JSON_NODE_ARRAY);

  json_node_take_array (node, array);
  return node;
}

static JsonObject *
look_up_object (const RvConfig *config, const char *key)
{
  return rv_json_node_object (rv_json_lookup (config->settings, key));
}

static const char *
find_next_name (JsonObject *object, const char *name)
{
  g_autoptr (GList) names = json_object_get_members (object);
  GList *found = g_list_find_custom (names, name, (GCompareFunc) strcmp);

  return found != NULL && found->next != NULL ? found->next->data : NULL;
}

/* Adds a field at the position that it has in the template. If the owner has an amount of that
 * name, it is taken to mean the same. An owner's field "kind" may mean anything, so the new field
 * is then called "document_kind". */
static void
add_field (const RvConfig *template, RvConfig **config, const char *name)
{
  JsonObject *models = look_up_object (template, FIELDS);
  JsonObject *old = look_up_object (*config, FIELDS);
  g_autoptr (GList) names = json_object_get_members (old);
  g_autoptr (JsonObject) fields = json_object_new ();
  gboolean is_taken = json_object_has_member (old, name);
  const char *new_name = is_taken ? "document_kind" : name;
  const char *next = name;

  if (is_taken && (!g_str_equal (name, "kind") || json_object_has_member (old, new_name)))
    return;

  do
    next = find_next_name (models, next);
  while (next != NULL && !json_object_has_member (old, next));

  for (GList *l = names; l != NULL; l = l->next)
    {
      if (g_strcmp0 (l->data, next) == 0)
        json_object_set_member (fields, new_name, json_object_dup_member (models, name));
      json_object_set_member (fields, l->data, json_object_dup_member (old, l->data));
    }
  if (next == NULL)
    json_object_set_member (fields, new_name, json_object_dup_member (models, name));

  try_setting (config, FIELDS, json_node_init_object (json_node_alloc (), fields));
}

static JsonArray *
copy_list (const RvConfig *config, const char *key, GStrv without)
{
  JsonArray *old = json_node_get_array (rv_json_lookup (config->settings, key));
  JsonArray *copy = json_array_new ();

  for (guint i = 0; i < json_array_get_length (old); i++)
    if (!g_strv_contains ((const char *const *) without, json_array_get_string_element (old, i)))
      json_array_add_string_element (copy, json_array_get_string_element (old, i));
  return copy;
}

static void
change_list (RvConfig **config, const char *key, JsonObject *change)
{
  g_auto (GStrv) added = rv_json_strings (change, "added");
  g_auto (GStrv) removed = rv_json_strings (change, "removed");

  if (rv_json_lookup ((*config)->settings, key) == NULL)
    return;

  try_setting (config, key, take_array (copy_list (*config, key, removed)));
  for (char **entry = added; *entry != NULL; entry++)
    {
      JsonArray *list = copy_list (*config, key, (char *[]){ *entry, NULL });

      json_array_add_string_element (list, *entry);
      try_setting (config, key, take_array (list));
    }
}

static void
change_rule (const RvConfig *template, RvConfig **config, const char *name, JsonObject *released)
{
  g_autofree char *key = g_strconcat ("rules.", name, NULL);
  g_auto (GStrv) messages = rv_json_strings (released, "messages");
  JsonObject *model = look_up_object (template, key);
  g_autoptr (JsonObject) rule = NULL;

  if (!rv_text_are_alike (rv_json_string (look_up_object (*config, key), "expression"),
                          rv_json_string (released, "expression")))
    return;

  rule = rv_json_copy_object (look_up_object (*config, key));
  json_object_set_member (rule, "expression", json_object_dup_member (model, "expression"));
  if (g_strv_contains ((const char *const *) messages, rv_json_string (rule, "message")))
    json_object_set_member (rule, "message", json_object_dup_member (model, "message"));
  try_setting (config, key, json_node_init_object (json_node_alloc (), rule));
}

/* An owner's own version of the rule for the amount due is kept. If that version cannot be checked
 * without a prepaid amount, the template's rule is added for the invoices that have none. */
static void
complete_own_rule (const RvConfig *template, RvConfig **config)
{
  const char *own = rv_json_string (look_up_object (*config, "rules.amount_due"), "expression");
  g_autofree char *folded = rv_text_fold (own != NULL ? own : "", RV_FOLD_SPACE);
  g_autoptr (JsonObject) rule = rv_json_copy_object (look_up_object (template, "rules.amount_due"));
  g_autofree char *expression =
      g_strconcat (IF_NOTHING_PREPAID, rv_json_string (rule, "expression"), NULL);

  if (strstr (folded, "prepaid_total") == NULL ||
      strstr (folded, "default(prepaid_total") != NULL ||
      strstr (folded, "empty(prepaid_total") != NULL)
    return;

  json_object_set_string_member (rule, "expression", expression);
  try_setting (config, SECOND_RULE, json_node_init_object (json_node_alloc (), rule));
}

static JsonObject *
read_changes (int version)
{
  g_autofree char *path = g_strdup_printf ("/org/example/Reviewer/store/settings-%d.json", version);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

  return rv_json_parse_object (g_bytes_get_data (bytes, NULL), -1, NULL);
}

void
rv_settings_upgrade_to_3 (RvConfig **config)
{
  g_autoptr (JsonObject) changes = read_changes (3);
  g_autoptr (RvConfig) template = rv_template_new_invoice ();
  g_auto (GStrv) fields = rv_json_strings (changes, "new_fields");
  JsonObject *lists = rv_json_object (changes, "lists");
  JsonObject *rules = rv_json_object (changes, "rules");
  g_autoptr (GList) keys = json_object_get_members (lists);
  g_autoptr (GList) names = json_object_get_members (rules);

  if (rv_config_find_class (*config, "invoice") == NULL)
    return;

  rv_debug (RV_LOG_STORE, "Migrating a configuration to format 3");
  for (char **field = fields; *field != NULL; field++)
    add_field (template, config, *field);
  for (GList *l = keys; l != NULL; l = l->next)
    change_list (config, l->data, rv_json_object (lists, l->data));
  for (GList *l = names; l != NULL; l = l->next)
    change_rule (template, config, l->data, rv_json_object (rules, l->data));
  complete_own_rule (template, config);
}

static void
change_second_rule (const RvConfig *template, RvConfig **config, JsonObject *released)
{
  g_autofree char *old =
      g_strconcat (IF_NOTHING_PREPAID, rv_json_string (released, "expression"), NULL);
  g_autofree char *new = g_strconcat (
      IF_NOTHING_PREPAID,
      rv_json_string (look_up_object (template, "rules.amount_due"), "expression"), NULL);

  if (rv_text_are_alike (rv_json_string (look_up_object (*config, SECOND_RULE), "expression"), old))
    try_setting (config, SECOND_RULE ".expression",
                 json_node_init_string (json_node_alloc (), new));
}

/* A rule of the owner's with the same name stays. */
static void
add_rule (const RvConfig *template, RvConfig **config, const char *name)
{
  g_autofree char *key = g_strconcat ("rules.", name, NULL);

  if (look_up_object (*config, key) == NULL)
    try_setting (config, key, json_node_copy (rv_json_lookup (template->settings, key)));
}

void
rv_settings_upgrade_to_5 (RvConfig **config)
{
  g_autoptr (JsonObject) changes = read_changes (5);
  g_autoptr (RvConfig) template = rv_template_new ("orders", NULL);
  g_autoptr (JsonObject) settings = rv_json_copy_object ((*config)->settings);
  g_auto (GStrv) new_rules = rv_json_strings (changes, "new_rules");
  JsonObject *rules = rv_json_object (changes, "rules");
  g_autoptr (GList) names = json_object_get_members (rules);

  rv_debug (RV_LOG_STORE, "Migrating a configuration to format 5");
  rv_label_upgrade_adopt_packs (settings, template->settings, rv_json_object (changes, "lists"));
  try_setting (config, "classes", json_object_dup_member (settings, "classes"));

  for (GList *l = names; l != NULL; l = l->next)
    change_rule (template, config, l->data, rv_json_object (rules, l->data));
  change_second_rule (template, config, rv_json_object (rules, "amount_due"));
  for (char **name = new_rules; *name != NULL; name++)
    add_rule (template, config, *name);
}

/* Receipts have been checked as invoices so far. So what the owner has added to the invoice goes
 * for them too, if they have the fields for it. */
static void
share_own_fields (const RvConfig *template, RvConfig **config)
{
  g_autoptr (JsonObject) fields = json_object_ref (look_up_object (*config, FIELDS));
  g_autoptr (GList) names = json_object_get_members (fields);

  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *key = g_strconcat ("classes.receipt.fields.", l->data, NULL);

      if (!json_object_has_member (look_up_object (template, FIELDS), l->data) &&
          rv_type_read (rv_json_object (fields, l->data)) != RV_TYPE_KIND)
        try_setting (config, key, json_node_copy (json_object_get_member (fields, l->data)));
    }
}

/* Of the template's rules, only the limit is shared, as the owner has it. */
static void
share_own_rules (const RvConfig *template, RvConfig **config)
{
  g_autoptr (JsonObject) rules = json_object_ref (look_up_object (*config, "rules"));
  g_autoptr (GList) names = json_object_get_members (rules);

  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *key = g_strconcat ("rules.receipt_", l->data, NULL);
      g_autoptr (JsonObject) rule = rv_json_copy_object (rv_json_object (rules, l->data));

      if (g_strcmp0 (rv_json_string (rule, "class"), "invoice") != 0 ||
          look_up_object (*config, key) != NULL ||
          (json_object_has_member (look_up_object (template, "rules"), l->data) &&
           !g_str_equal (l->data, "total_limit")))
        continue;
      json_object_set_string_member (rule, "class", "receipt");
      try_setting (config, key, json_node_init_object (json_node_alloc (), rule));
    }
}

void
rv_settings_upgrade_to_6 (RvConfig **config)
{
  g_autoptr (RvConfig) template = rv_template_new_invoice ();
  const RvClass *invoice = rv_config_find_class (*config, "invoice");
  gboolean finds_duplicates = look_up_object (*config, "rules.duplicate") != NULL;

  if (invoice == NULL || g_strcmp0 (invoice->vocabulary, "invoice") != 0 ||
      rv_config_find_class (*config, "receipt") != NULL)
    return;

  rv_debug (RV_LOG_STORE, "Migrating a configuration to format 6");
  try_setting (config, "classes.receipt",
               json_node_copy (rv_json_lookup (template->settings, "classes.receipt")));
  share_own_fields (template, config);
  add_rule (template, config, "receipt_sum");
  add_rule (template, config, "receipt_lines");
  if (finds_duplicates)
    add_rule (template, config, "receipt_duplicate");
  share_own_rules (template, config);
}
