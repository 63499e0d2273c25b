/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-config.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-reviewer-card.h"
#include "core/rv-setting.h"
#include "core/rv-vocabulary.h"

/* Moves @error into @problems under the key "map.name", and returns TRUE so that parsing goes on.
 * Returns FALSE if @problems is NULL. */
static gboolean
note_problem (JsonObject *problems, const char *map, const char *name, GError **error)
{
  g_autofree char *key = g_strjoin (".", map, name, NULL);

  if (problems == NULL)
    return FALSE;

  json_object_set_string_member (problems, key, (*error)->message);
  g_clear_error (error);
  return TRUE;
}

static gboolean
check_field_names (const RvClass *klass, const RvField *field, GStrv names, GError **error)
{
  for (guint i = 0; names[i] != NULL; i++)
    {
      const RvField *other = rv_class_find_field (klass, names[i]);

      if (other == NULL || other->type != field->type)
        return rv_fail (error, RV_ERROR_INVALID,
                        _ ("The field “%s” refers to “%s”, which is not a field of the same type."),
                        field->name, names[i]);
    }
  return TRUE;
}

static gboolean
check_origin (const RvClass *klass, const RvField *field, GError **error)
{
  const RvCatalogSource *origin = &field->origin;

  if (origin->key_field != NULL && rv_class_find_field (klass, origin->key_field) == NULL)
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("The field “%s” is matched by “%s”, which is not a field."), field->name,
                    origin->key_field);
  return TRUE;
}

static gboolean
check_fields (const RvClass *klass, GPtrArray *fields, GError **error)
{
  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];

      if (field->type == RV_TYPE_CHOICE && field->choices[0] == NULL)
        return rv_fail (error, RV_ERROR_INVALID, _ ("The field “%s” has no choices."), field->name);
      if (field->type == RV_TYPE_KIND && field != rv_class_find_field_of_type (klass, RV_TYPE_KIND))
        return rv_fail (
            error, RV_ERROR_INVALID,
            _ ("“%s” cannot hold the kind: a class has at most one such field, and no such column."),
            field->name);
      if (field->sum_of[0] != NULL && g_strv_length (field->sum_of) != 2)
        return rv_fail (error, RV_ERROR_INVALID,
                        _ ("The field “%s” must be the sum of two fields, or of none."),
                        field->name);
      if (!check_origin (klass, field, error) ||
          !check_field_names (klass, field, field->stand_ins, error) ||
          !check_field_names (klass, field, field->differs_by, error) ||
          !check_field_names (klass, field, field->sum_of, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_class (const RvClass *klass, GError **error)
{
  for (guint i = 0; i < klass->tables->len; i++)
    if (!check_fields (klass, ((RvTable *) klass->tables->pdata[i])->columns, error))
      return FALSE;
  return check_fields (klass, klass->fields, error);
}

static void
find_twins (RvConfig *self)
{
  for (guint i = 0; i < self->classes->len; i++)
    for (guint j = 0; j < self->classes->len; j++)
      {
        RvClass *receipt = self->classes->pdata[i];
        RvClass *invoice = self->classes->pdata[j];

        if (!receipt->is_receipt || g_strcmp0 (invoice->vocabulary, "invoice") != 0)
          continue;
        if (receipt->twin == NULL)
          receipt->twin = invoice;
        if (invoice->twin == NULL)
          invoice->twin = receipt;
      }
}

static gboolean
read_classes (RvConfig *self, JsonObject *problems, GError **error)
{
  JsonObject *reading = rv_json_object (self->settings, "reading");
  JsonObject *map = rv_json_object (self->settings, "classes");
  g_autoptr (GList) names = json_object_get_members (map);

  for (GList *l = names; l != NULL; l = l->next)
    {
      RvClass *klass = rv_class_new (l->data, rv_json_object (map, l->data),
                                     rv_json_double (reading, "low_confidence", 0));

      g_ptr_array_add (self->classes, klass);
      if (!check_class (klass, error) && !note_problem (problems, "classes", l->data, error))
        return FALSE;
    }
  find_twins (self);
  return names != NULL ||
         rv_fail (error, RV_ERROR_INVALID, _ ("A project needs at least one class.")) ||
         note_problem (problems, "classes", NULL, error);
}

static gboolean
read_rules (RvConfig *self, JsonObject *problems, GError **error)
{
  JsonObject *map = rv_json_object (self->settings, "rules");
  g_autoptr (GList) names = json_object_get_members (map);

  for (GList *l = names; l != NULL; l = l->next)
    {
      JsonObject *settings = rv_json_object (map, l->data);
      const char *class_name = rv_json_string (settings, "class");
      RvScope scope = { self->classes, rv_config_find_class (self, class_name),
                        rv_json_object (self->settings, "constants") };
      RvRule *rule = NULL;

      if (class_name != NULL && scope.klass == NULL)
        g_set_error (error, RV_ERROR, RV_ERROR_INVALID,
                     _ ("The rule “%s” is for “%s”, which is not a class."), (const char *) l->data,
                     class_name);
      else if ((rule = rv_rule_new (l->data, settings, &scope, error)) != NULL)
        g_ptr_array_add (self->rules, rule);
      else if (problems == NULL)
        /* Translators: followed by "at position 3: …" or "in {…} of its message, …" */
        g_prefix_error (error, _ ("The rule “%s”, "), (const char *) l->data);

      if (rule == NULL && !note_problem (problems, "rules", l->data, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_condition (const RvConfig *self, RvStep *step, GError **error)
{
  const char *class_name = rv_step_get_string (step, "class");
  RvScope scope = { self->classes, rv_config_find_class (self, class_name),
                    rv_json_object (self->settings, "constants") };

  if (step->type != RV_STEP_IF)
    return TRUE;
  if (class_name != NULL && scope.klass == NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” is not a class."), class_name);

  step->condition = rv_rule_new (step->id, step->settings, &scope, error);
  return step->condition != NULL;
}

static gboolean
read_steps (RvConfig *self, JsonObject *problems, GError **error)
{
  JsonObject *map = rv_json_object (self->settings, "steps");
  g_autoptr (GList) ids = json_object_get_members (map);
  const char *start = rv_json_string (self->settings, "start");

  for (GList *l = ids; l != NULL; l = l->next)
    {
      RvStep *step = rv_step_new (l->data, rv_json_object (map, l->data));

      g_ptr_array_add (self->steps, step);
      if (!(read_condition (self, step, error) && rv_step_check (step, map, error)) &&
          !note_problem (problems, "steps", step->id, error))
        {
          /* Translators: a title and an ID, before a fault such as "the exit … leads nowhere." */
          g_prefix_error (error, _ ("The step “%s” (%s): "), step->title, step->id);
          return FALSE;
        }
    }

  self->start = rv_config_find_step (self, start);
  return self->start != NULL ||
         rv_fail (error, RV_ERROR_INVALID, _ ("The workflow starts at “%s”, which is not a step."),
                  start) ||
         note_problem (problems, "start", NULL, error);
}

static RvConventions
read_conventions (JsonObject *reading)
{
  static const char *const marks[] = { "", "dot", "comma", NULL };
  static const char *const orders[] = { "", "day_first", "month_first", NULL };

  return (RvConventions){ "\0.,"[rv_json_choice (reading, "decimal_mark", marks)],
                          rv_json_choice (reading, "date_order", orders) };
}

static RvConfig *
read_config (const char *json, JsonObject *problems, GError **error)
{
  g_autoptr (RvConfig) self = g_atomic_rc_box_new0 (RvConfig);

  self->classes = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_class_free);
  self->rules = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_rule_free);
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_step_free);
  self->settings = rv_json_parse_object (json, -1, error);
  if (self->settings == NULL)
    return NULL;

  rv_vocabulary_expand (self->settings);
  if (!rv_settings_complete (self->settings, RV_GROUP_PROJECT, error) ||
      !read_classes (self, problems, error) || !read_rules (self, problems, error) ||
      !read_steps (self, problems, error))
    return NULL;

  self->conventions = read_conventions (rv_json_object (self->settings, "reading"));
  self->company = rv_company_read (rv_json_object (self->settings, "company"));
  return g_steal_pointer (&self);
}

RvConfig *
rv_config_new (const char *json, GError **error)
{
  g_return_val_if_fail (json != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  return read_config (json, NULL, error);
}

RvConfig *
rv_config_survey (JsonObject *settings, JsonObject *problems, GError **error)
{
  g_autofree char *json = NULL;
  GError *fault = NULL;
  RvConfig *self;

  g_return_val_if_fail (settings != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  json = rv_json_print_object (settings, FALSE);
  self = read_config (json, problems, &fault);
  if (self == NULL)
    g_propagate_error (error, fault);
  return self;
}

/* A copy with one setting changed. Setting an object, such as a step or a rule, to null removes
 * it. */
RvConfig *
rv_config_with_setting (const RvConfig *self, const char *key, JsonNode *value, GError **error)
{
  g_autoptr (JsonObject) settings = NULL;
  gboolean removes;
  g_autofree char *json = NULL;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (key != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  settings = rv_json_copy_object (self->settings);
  removes =
      JSON_NODE_HOLDS_NULL (value) && rv_json_node_object (rv_json_lookup (settings, key)) != NULL;
  if (*key == '\0')
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_INVALID, _ ("The key is empty."));
      return NULL;
    }

  /* Takes out the words that the language packs supplied, so that a field whose role changes gets
   * the labels of its new role in place of the old ones. */
  rv_vocabulary_contract (settings);
  rv_json_assign (settings, key, removes ? NULL : json_node_copy (value));
  rv_reviewer_cards_follow (settings, key);
  json = rv_json_print_object (settings, FALSE);
  return rv_config_new (json, error);
}

char *
rv_config_to_json (const RvConfig *self)
{
  g_autoptr (JsonObject) settings = NULL;

  g_return_val_if_fail (self != NULL, NULL);

  settings = rv_json_copy_object (self->settings);
  rv_vocabulary_contract (settings);
  return rv_json_print_object (settings, FALSE);
}

RvConfig *
rv_config_ref (RvConfig *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
config_clear (gpointer data)
{
  RvConfig *self = data;

  rv_company_clear (&self->company);
  g_ptr_array_unref (self->steps);
  g_ptr_array_unref (self->rules);
  g_ptr_array_unref (self->classes);
  g_clear_pointer (&self->settings, json_object_unref);
}

void
rv_config_unref (RvConfig *self)
{
  g_atomic_rc_box_release_full (self, config_clear);
}

const RvClass *
rv_config_find_class (const RvConfig *self, const char *name)
{
  for (guint i = 0; i < self->classes->len; i++)
    {
      const RvClass *klass = self->classes->pdata[i];

      if (g_strcmp0 (klass->name, name) == 0)
        return klass;
    }
  return NULL;
}

const RvStep *
rv_config_find_step (const RvConfig *self, const char *id)
{
  for (guint i = 0; i < self->steps->len; i++)
    {
      const RvStep *step = self->steps->pdata[i];

      if (g_strcmp0 (step->id, id) == 0)
        return step;
    }
  return NULL;
}

const RvClass *
rv_config_find_receipt_class (const RvConfig *self)
{
  for (guint i = 0; i < self->classes->len; i++)
    if (((RvClass *) self->classes->pdata[i])->is_receipt)
      return self->classes->pdata[i];
  return NULL;
}

const RvClass *
rv_config_get_only_class (const RvConfig *self)
{
  const RvClass *receipt = rv_config_find_receipt_class (self);

  if (self->classes->len == 2 && receipt != NULL)
    return self->classes->pdata[self->classes->pdata[0] == receipt];
  return self->classes->len == 1 ? self->classes->pdata[0] : NULL;
}
