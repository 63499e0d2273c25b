/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-issue.h"

#include "core/rv-json.h"

static const char *const kind_names[] = { "error", "warning", "low_confidence", NULL };
static const char *const cause_names[] = {
  "rule",           "required",       "unreadable",  "ambiguous",   "low_confidence",  "not_shown",
  "misplaced",      "unsupported",    "hidden_text", "missing_row", "extra_row",       "unproven",
  "omitted",        "unfound",        "misread",     "kind",        "second_document", "payee",
  "missing_column", "unproven_class", NULL
};

const char *
rv_issue_kind_to_string (RvIssueKind kind)
{
  return kind_names[kind];
}

static void
field_ref_clear (gpointer data)
{
  g_free (((RvFieldRef *) data)->name);
}

static RvIssue *
issue_alloc (RvIssueKind kind, RvCause cause, int document)
{
  RvIssue *self = g_new0 (RvIssue, 1);

  self->kind = kind;
  self->cause = cause;
  self->document = document;
  self->fields = g_array_new (FALSE, FALSE, sizeof (RvFieldRef));
  g_array_set_clear_func (self->fields, field_ref_clear);
  self->pages = g_array_new (FALSE, FALSE, sizeof (int));
  self->figures = g_string_new (NULL);
  return self;
}

static void
add_page (RvIssue *self, int page)
{
  for (guint i = 0; i < self->pages->len; i++)
    if (g_array_index (self->pages, int, i) == page)
      return;
  if (page != 0)
    g_array_append_val (self->pages, page);
}

RvIssue *
rv_issue_new (RvIssueKind kind, RvCause cause, int document, const char *subject,
              RvMessage *message)
{
  RvIssue *self = issue_alloc (kind, cause, document);
  GString *id = g_string_new (NULL);

  if (document > 1)
    g_string_append_printf (id, "%d/", document);
  g_string_append (id, subject);
  if (cause != RV_CAUSE_RULE)
    g_string_append_printf (id, ".%s", cause_names[cause]);
  self->id = g_string_free (id, FALSE);

  self->message = message;
  return self;
}

RvIssue *
rv_issue_copy (const RvIssue *self)
{
  RvIssue *copy = issue_alloc (self->kind, self->cause, self->document);

  copy->id = g_strdup (self->id);
  copy->message = rv_message_ref (self->message);
  copy->person_only = self->person_only;
  copy->outlasts = self->outlasts;
  copy->place = self->place;
  g_string_assign (copy->figures, self->figures->str);
  g_array_append_vals (copy->pages, self->pages->data, self->pages->len);
  for (guint i = 0; i < self->fields->len; i++)
    {
      RvFieldRef field = g_array_index (self->fields, RvFieldRef, i);

      field.name = g_strdup (field.name);
      g_array_append_val (copy->fields, field);
    }
  return copy;
}

RvIssue *
rv_issue_from_json (JsonObject *object)
{
  RvIssue *self = issue_alloc (rv_json_choice (object, "kind", kind_names),
                               rv_json_choice (object, "cause", cause_names),
                               (int) rv_json_int (object, "document", 0));
  g_auto (GStrv) names = rv_json_strings (object, "fields");
  JsonArray *documents = rv_json_array (object, "field_documents");
  JsonArray *pages = rv_json_array (object, "pages");

  self->id = g_strdup (rv_json_string (object, "id"));
  self->message = rv_message_read (object, "message");
  self->person_only = rv_json_boolean (object, "person_only", FALSE);
  self->outlasts = rv_json_boolean (object, "outlasts", FALSE);
  self->place = rv_place_read (object);
  g_string_assign (self->figures,
                   json_object_get_string_member_with_default (object, "figures", ""));

  for (guint i = 0; names[i] != NULL; i++)
    {
      RvFieldRef field = { documents != NULL ? (int) json_array_get_int_element (documents, i)
                                             : self->document,
                           g_strdup (names[i]) };

      g_array_append_val (self->fields, field);
    }
  for (guint i = 0; i < rv_json_length (pages); i++)
    add_page (self, (int) json_array_get_int_element (pages, i));
  return self;
}

JsonObject *
rv_issue_to_json (const RvIssue *self)
{
  JsonObject *object = json_object_new ();
  JsonArray *documents = NULL;
  JsonArray *fields;
  JsonArray *pages;

  json_object_set_string_member (object, "id", self->id);
  json_object_set_string_member (object, "kind", kind_names[self->kind]);
  json_object_set_string_member (object, "cause", cause_names[self->cause]);
  rv_message_write (self->message, object, "message");
  json_object_set_boolean_member (object, "person_only", self->person_only);
  rv_json_put_flag (object, "outlasts", self->outlasts);
  if (self->document != 0)
    json_object_set_int_member (object, "document", self->document);
  else
    documents = rv_json_add_array (object, "field_documents");

  fields = rv_json_add_array (object, "fields");
  for (guint i = 0; i < self->fields->len; i++)
    {
      const RvFieldRef *field = &g_array_index (self->fields, RvFieldRef, i);

      json_array_add_string_element (fields, field->name);
      if (documents != NULL)
        json_array_add_int_element (documents, field->document);
    }

  pages = rv_json_add_array (object, "pages");
  for (guint i = 0; i < self->pages->len; i++)
    json_array_add_int_element (pages, g_array_index (self->pages, int, i));
  rv_place_write (self->place, object);
  json_object_set_string_member (object, "figures", self->figures->str);
  return object;
}

void
rv_issue_free (RvIssue *self)
{
  g_free (self->id);
  g_clear_pointer (&self->message, rv_message_unref);
  g_array_unref (self->fields);
  g_array_unref (self->pages);
  g_string_free (self->figures, TRUE);
  g_free (self);
}

void
rv_issue_add_slot (RvIssue *self, const RvSlot *slot, int page)
{
  RvFieldRef field = { slot->document->number, rv_slot_name (slot) };
  const char *figure = rv_value_display (slot->value);

  g_array_append_val (self->fields, field);
  g_string_append_printf (self->figures, "%s;", figure != NULL ? figure : "");
  add_page (self, page);
}

void
rv_issue_set_place (RvIssue *self, RvPlace place)
{
  self->place = place;
  add_page (self, place.page);
}

gboolean
rv_issue_names (const RvIssue *self, int document, const char *name)
{
  for (guint i = 0; i < self->fields->len; i++)
    {
      const RvFieldRef *field = &g_array_index (self->fields, RvFieldRef, i);

      if (field->document == document && g_str_equal (field->name, name))
        return TRUE;
    }
  return FALSE;
}

/* Whether it stops an agent's Accept under every accept policy. */
gboolean
rv_issue_binds_agents (const RvIssue *self)
{
  return self->person_only || (self->cause != RV_CAUSE_RULE && self->cause != RV_CAUSE_REQUIRED &&
                               self->cause != RV_CAUSE_UNFOUND);
}

GPtrArray *
rv_issues_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) rv_issue_free);
}

RvIssue *
rv_issues_find (GPtrArray *issues, const char *id)
{
  for (guint i = 0; i < issues->len; i++)
    {
      RvIssue *issue = issues->pdata[i];

      if (g_strcmp0 (issue->id, id) == 0)
        return issue;
    }
  return NULL;
}

JsonArray *
rv_issues_to_json (GPtrArray *issues)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < issues->len; i++)
    json_array_add_object_element (array, rv_issue_to_json (issues->pdata[i]));
  return array;
}
