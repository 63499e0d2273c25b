/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-class.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"
#include "core/rv-language.h"

static const char *const type_names[] = { "text", "amount", "number", "date", "currency",
                                          "iban", "vat_id", "choice", "kind", NULL };

RvType
rv_type_read (JsonObject *settings)
{
  return rv_json_choice (settings, "type", type_names);
}

const char *
rv_type_to_string (RvType type)
{
  return type_names[type];
}

static char *
read_title (const char *name, JsonObject *settings)
{
  const char *title = rv_json_string (settings, "title");

  return g_strdup (title != NULL && *title != '\0' ? title : name);
}

static void
field_free (gpointer data)
{
  RvField *self = data;

  g_free (self->name);
  g_free (self->title);
  g_free (self->description);
  g_free (self->origin.catalog);
  g_free (self->origin.column);
  g_free (self->origin.key_field);
  g_free (self->origin.key_column);
  g_free (self->guideline);
  g_strfreev (self->labels);
  g_strfreev (self->weak_labels);
  g_strfreev (self->cues);
  g_strfreev (self->stand_ins);
  g_strfreev (self->differs_by);
  g_strfreev (self->sum_of);
  g_strfreev (self->choices);
  g_free (self);
}

/* A column is named like its field unless it says otherwise. */
static RvCatalogSource
read_origin (const char *field, JsonObject *settings)
{
  const char *column = rv_json_string (settings, "column");
  const char *key_field = rv_json_string (settings, "key_field");
  const char *key_column = rv_json_string (settings, "key_column");

  return (RvCatalogSource){ g_strdup (rv_json_string (settings, "name")),
                            g_strdup (column != NULL ? column : field), g_strdup (key_field),
                            g_strdup (key_column != NULL ? key_column : key_field) };
}

static GPtrArray *
read_fields (JsonObject *map, gboolean are_columns, double low_confidence)
{
  GPtrArray *fields = g_ptr_array_new_with_free_func (field_free);
  g_autoptr (GList) names = json_object_get_members (map);

  for (GList *l = names; l != NULL; l = l->next)
    {
      JsonObject *settings = rv_json_object (map, l->data);
      RvFieldRole role = rv_field_role_from_string (rv_json_string (settings, "role"));
      RvField *field = g_new0 (RvField, 1);

      field->index = fields->len;
      field->name = g_strdup (l->data);
      field->title = read_title (l->data, settings);
      field->description = g_strdup (rv_json_string (settings, "description"));
      field->origin = read_origin (field->name, rv_json_object (settings, "catalog"));
      field->guideline = g_strdup (rv_json_string (settings, "guideline"));
      field->type = rv_type_read (settings);
      field->is_column = are_columns;
      field->role = rv_field_role_fits (role, field->type, are_columns) ? role : RV_FIELD_ROLE_NONE;
      field->required = rv_json_boolean (settings, "required", FALSE);
      field->critical = rv_json_boolean (settings, "critical", FALSE);
      field->derived = rv_json_boolean (settings, "derived", FALSE);
      field->deducted = rv_json_boolean (settings, "deducted", FALSE);
      field->last_in_csv = rv_json_boolean (settings, "last_in_csv", FALSE);
      field->low_confidence = rv_json_double (settings, "low_confidence", low_confidence);
      field->labels = rv_json_strings (settings, "labels");
      field->weak_labels = rv_json_strings (settings, "weak_labels");
      field->cues = rv_json_strings (settings, "cues");
      field->stand_ins = rv_json_strings (settings, "stand_ins");
      field->differs_by = rv_json_strings (settings, "differs_by");
      field->sum_of = rv_json_strings (settings, "sum_of");
      field->choices = rv_json_strings (settings, "choices");
      g_ptr_array_add (fields, field);
    }
  return fields;
}

static const RvField *
find_with_role (GPtrArray *fields, RvFieldRole role)
{
  for (guint i = 0; i < fields->len; i++)
    if (((RvField *) fields->pdata[i])->role == role)
      return fields->pdata[i];
  return NULL;
}

static void
table_free (gpointer data)
{
  RvTable *self = data;

  g_free (self->name);
  g_free (self->title);
  g_ptr_array_unref (self->columns);
  g_strfreev (self->subtotal_labels);
  g_strfreev (self->other_headings);
  g_free (self);
}

static RvTable *
table_new (const char *name, JsonObject *settings, double low_confidence)
{
  RvTable *self = g_new0 (RvTable, 1);

  self->name = g_strdup (name);
  self->title = read_title (name, settings);
  self->columns = read_fields (rv_json_object (settings, "columns"), TRUE, low_confidence);
  self->subtotal_labels = rv_json_strings (settings, "subtotal_labels");
  self->other_headings = rv_json_strings (settings, "other_headings");
  self->amount = find_with_role (self->columns, RV_FIELD_ROLE_LINE_AMOUNT);
  return self;
}

/* A text with labels, or with a title such as "Order no.", is taken for a number or a code, and any
 * other for a name. */
static void
infer_text_roles (GPtrArray *fields)
{
  for (guint i = 0; i < fields->len; i++)
    {
      RvField *field = fields->pdata[i];

      if (field->role != RV_FIELD_ROLE_NONE || field->type != RV_TYPE_TEXT)
        continue;
      if (!rv_field_has_labels (field) &&
          (field->is_column || !rv_field_is_titled_as_number (field)))
        field->role = RV_FIELD_ROLE_PARTY;
      else if (!field->is_column)
        field->role = RV_FIELD_ROLE_IDENTIFIER;
    }
}

/* The last column of amounts is taken for the amount of the row. */
static void
infer_column_roles (RvTable *table)
{
  for (guint i = table->columns->len; table->amount == NULL && i-- > 0;)
    {
      RvField *column = table->columns->pdata[i];

      if (column->role == RV_FIELD_ROLE_NONE && column->type == RV_TYPE_AMOUNT)
        {
          column->role = RV_FIELD_ROLE_LINE_AMOUNT;
          table->amount = column;
        }
    }
  infer_text_roles (table->columns);
}

/* A field that is the sum of two others is the total of a net amount and a tax. */
static void
infer_sum_roles (RvClass *self, const RvField *sum)
{
  const RvFieldRole roles[] = { RV_FIELD_ROLE_NET_TOTAL, RV_FIELD_ROLE_TAX_TOTAL,
                                RV_FIELD_ROLE_TOTAL };

  for (gsize i = 0; g_strv_length (sum->sum_of) == 2 && i < G_N_ELEMENTS (roles); i++)
    {
      RvField *field = (RvField *) (i < 2 ? rv_class_find_field (self, sum->sum_of[i]) : sum);

      if (field != NULL && field->type == RV_TYPE_AMOUNT && field->role == RV_FIELD_ROLE_NONE &&
          (self->by_role[roles[i]] == NULL || self->by_role[roles[i]] == field))
        {
          field->role = roles[i];
          self->by_role[roles[i]] = field;
        }
    }
}

/* Meaning is guessed from other settings only here. That concerns only fields that declare
 * no role, and roles that no field declares. */
static void
infer_roles (RvClass *self)
{
  const struct
  {
    RvFieldRole role;
    const RvField *field;
  } guesses[] = {
    { RV_FIELD_ROLE_ISSUER, rv_class_find_field (self, self->summary[RV_SUMMARY_TITLE]) },
    { RV_FIELD_ROLE_DOCUMENT_NUMBER,
      rv_class_find_field (self, self->summary[RV_SUMMARY_REFERENCE]) },
    { RV_FIELD_ROLE_TOTAL, rv_class_find_field (self, self->summary[RV_SUMMARY_AMOUNT]) },
    { RV_FIELD_ROLE_CURRENCY, rv_class_find_field (self, self->summary[RV_SUMMARY_CURRENCY]) },
    { RV_FIELD_ROLE_DUE_DATE, rv_class_find_field (self, self->summary[RV_SUMMARY_DUE]) },
    { RV_FIELD_ROLE_ISSUE_DATE, rv_class_find_field_of_type (self, RV_TYPE_DATE) },
  };

  /* The queue may show any field in any place, so these leave the field's own role as it is. */
  for (gsize i = 0; i < G_N_ELEMENTS (guesses); i++)
    if (self->by_role[guesses[i].role] == NULL && guesses[i].field != NULL &&
        guesses[i].field->role == RV_FIELD_ROLE_NONE)
      self->by_role[guesses[i].role] = guesses[i].field;

  for (guint i = 0; i < self->fields->len; i++)
    infer_sum_roles (self, self->fields->pdata[i]);
  infer_text_roles (self->fields);
  for (guint i = 0; i < self->tables->len; i++)
    infer_column_roles (self->tables->pdata[i]);
}

/* @settings have been checked and completed against their descriptions. */
RvClass *
rv_class_new (const char *name, JsonObject *settings, double low_confidence)
{
  static const char *const summary_parts[] = { "title", "reference", "amount", "currency", "due" };
  RvClass *self = g_new0 (RvClass, 1);
  JsonObject *tables = rv_json_object (settings, "tables");
  g_autoptr (GList) names = tables != NULL ? json_object_get_members (tables) : NULL;

  self->name = g_strdup (name);
  self->title = read_title (name, settings);
  self->fields = read_fields (rv_json_object (settings, "fields"), FALSE, low_confidence);
  self->tables = g_ptr_array_new_with_free_func (table_free);
  self->guideline = g_strdup (rv_json_string (settings, "guideline"));
  self->vocabulary = g_strdup (rv_json_string (settings, "vocabulary"));
  self->is_receipt = g_strcmp0 (self->vocabulary, "receipt") == 0;
  self->other_labels = rv_json_strings (settings, "other_labels");
  self->filler_words = rv_json_strings (settings, "filler_words");
  for (int i = 0; i < RV_N_SUMMARY_PARTS; i++)
    self->summary[i] =
        g_strdup (rv_json_string (rv_json_object (settings, "summary"), summary_parts[i]));

  for (GList *l = names; l != NULL; l = l->next)
    g_ptr_array_add (self->tables,
                     table_new (l->data, rv_json_object (tables, l->data), low_confidence));

  for (RvFieldRole role = RV_FIELD_ROLE_NONE + 1; role < RV_N_FIELD_ROLES; role++)
    self->by_role[role] = find_with_role (self->fields, role);
  infer_roles (self);

  for (guint i = 0; i < self->tables->len; i++)
    {
      RvTable *table = self->tables->pdata[i];

      table->main_column = table->amount != NULL
                               ? table->amount
                               : find_with_role (table->columns, RV_FIELD_ROLE_LINE_QUANTITY);
    }
  return self;
}

void
rv_class_free (RvClass *self)
{
  g_free (self->name);
  g_free (self->title);
  g_ptr_array_unref (self->fields);
  g_ptr_array_unref (self->tables);
  g_free (self->guideline);
  g_free (self->vocabulary);
  g_strfreev (self->other_labels);
  g_strfreev (self->filler_words);
  for (int i = 0; i < RV_N_SUMMARY_PARTS; i++)
    g_free (self->summary[i]);
  g_free (self);
}

static const RvField *
find_field (GPtrArray *fields, const char *name)
{
  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];

      if (g_strcmp0 (field->name, name) == 0)
        return field;
    }
  return NULL;
}

const RvField *
rv_class_find_field (const RvClass *self, const char *name)
{
  return find_field (self->fields, name);
}

const RvField *
rv_class_find_field_of_type (const RvClass *self, RvType type)
{
  for (guint i = 0; i < self->fields->len; i++)
    if (((RvField *) self->fields->pdata[i])->type == type)
      return self->fields->pdata[i];
  return NULL;
}

const RvField *
rv_class_find_field_with_role (const RvClass *self, RvFieldRole role)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (role < RV_N_FIELD_ROLES, NULL);

  return self->by_role[role];
}

const RvTable *
rv_class_find_table (const RvClass *self, const char *name)
{
  for (guint i = 0; i < self->tables->len; i++)
    {
      const RvTable *table = self->tables->pdata[i];

      if (g_strcmp0 (table->name, name) == 0)
        return table;
    }
  return NULL;
}

const RvField *
rv_table_find_column (const RvTable *self, const char *name)
{
  return find_field (self->columns, name);
}

gboolean
rv_field_has_labels (const RvField *self)
{
  return self->labels[0] != NULL || self->weak_labels[0] != NULL;
}

const RvField *
rv_class_get_issuer (const RvClass *self)
{
  return rv_class_find_field_with_role (self, RV_FIELD_ROLE_ISSUER);
}

const RvField *
rv_class_get_number (const RvClass *self)
{
  return rv_class_find_field_with_role (self, RV_FIELD_ROLE_DOCUMENT_NUMBER);
}

const RvField *
rv_class_get_total (const RvClass *self)
{
  return rv_class_find_field_with_role (self, RV_FIELD_ROLE_TOTAL);
}

gboolean
rv_field_is_party_name (const RvField *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->role == RV_FIELD_ROLE_ISSUER || self->role == RV_FIELD_ROLE_RECIPIENT ||
         self->role == RV_FIELD_ROLE_PARTY;
}

gboolean
rv_field_is_of_party (const RvField *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return rv_field_is_party_name (self) || self->type == RV_TYPE_VAT_ID ||
         self->type == RV_TYPE_IBAN;
}

gboolean
rv_field_has_block (const RvField *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->role == RV_FIELD_ROLE_ISSUER || self->role == RV_FIELD_ROLE_RECIPIENT ||
         self->role == RV_FIELD_ROLE_ISSUER_TAX_ID || self->role == RV_FIELD_ROLE_ISSUER_ACCOUNT;
}

gboolean
rv_field_is_titled_as_number (const RvField *self)
{
  g_auto (GStrv) words = g_strsplit (self->title, " ", -1);

  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *lower = g_utf8_strdown (g_strdelimit (*word, ".", '\0'), -1);

      if (g_str_equal (lower, "#") ||
          g_strv_contains ((const char *const *) rv_languages_get_words ("titles.number_words"),
                           lower))
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_field_is_identifier (const RvField *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->role == RV_FIELD_ROLE_DOCUMENT_NUMBER || self->role == RV_FIELD_ROLE_ORDER_NUMBER ||
         self->role == RV_FIELD_ROLE_IDENTIFIER;
}

gboolean
rv_class_sums (const RvClass *self, const RvField *field)
{
  for (guint i = 0; i < self->fields->len; i++)
    if (g_strv_contains ((const char *const *) ((RvField *) self->fields->pdata[i])->sum_of,
                         field->name))
      return TRUE;
  return FALSE;
}

gboolean
rv_class_can_spare (const RvClass *self, const RvField *field)
{
  return self->is_receipt && !field->required &&
         (field->role == RV_FIELD_ROLE_DOCUMENT_NUMBER ||
          field->role == RV_FIELD_ROLE_ISSUER_TAX_ID);
}
