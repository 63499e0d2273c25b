/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-finding.h"

#include "core/rv-json.h"

static const char *const outcome_names[] = { "unresolved", "corrected", "confirmed",
                                             "defect",     "noted",     NULL };

const char *
rv_finding_outcome_to_string (RvFindingOutcome outcome)
{
  return outcome_names[outcome];
}

RvFindingOutcome
rv_finding_outcome_read (JsonObject *object)
{
  return rv_json_choice (object, "outcome", outcome_names);
}

gboolean
rv_finding_outcome_closes_issue (RvFindingOutcome outcome)
{
  return outcome == RV_FINDING_CORRECTED || outcome == RV_FINDING_CONFIRMED;
}

RvFinding *
rv_finding_new (const char *issue, const char *message)
{
  RvFinding *self = g_new0 (RvFinding, 1);

  self->issue = g_strdup (issue);
  self->message = g_strdup (message);
  self->reason = g_strdup ("");
  self->fields = g_new0 (char *, 1);
  self->changes = json_array_new ();
  self->lessons = g_new0 (char *, 1);
  return self;
}

void
rv_finding_free (RvFinding *self)
{
  g_free (self->issue);
  g_free (self->message);
  g_free (self->reason);
  g_strfreev (self->fields);
  json_array_unref (self->changes);
  g_strfreev (self->lessons);
  g_free (self);
}

void
rv_finding_add_lessons (RvFinding *self, GStrv names)
{
  g_return_if_fail (self != NULL && names != NULL);

  for (guint i = 0; names[i] != NULL; i++)
    {
      guint length = g_strv_length (self->lessons);

      if (g_strv_contains ((const char *const *) self->lessons, names[i]))
        continue;

      self->lessons = g_renew (char *, self->lessons, length + 2);
      self->lessons[length] = g_strdup (names[i]);
      self->lessons[length + 1] = NULL;
    }
}

RvFinding *
rv_finding_from_json (JsonObject *object)
{
  const char *reason = rv_json_string (object, "reason");
  JsonArray *changes = rv_json_array (object, "changes");
  RvFinding *self = g_new0 (RvFinding, 1);

  self->issue = g_strdup (rv_json_string (object, "issue"));
  self->message = g_strdup (rv_json_string (object, "message"));
  self->outcome = rv_finding_outcome_read (object);
  self->reason = g_strdup (reason != NULL ? reason : "");
  self->document = (int) rv_json_int (object, "document", 0);
  self->fields = rv_json_strings (object, "fields");
  self->changes = changes != NULL ? json_array_ref (changes) : json_array_new ();
  self->lessons = rv_json_strings (object, "lessons");
  return self;
}

static void
write_names (GStrv names, JsonArray *array)
{
  for (guint i = 0; names[i] != NULL; i++)
    json_array_add_string_element (array, names[i]);
}

JsonObject *
rv_finding_to_json (const RvFinding *self)
{
  JsonObject *object;

  g_return_val_if_fail (self != NULL, NULL);

  object = json_object_new ();
  json_object_set_string_member (object, "issue", self->issue);
  json_object_set_string_member (object, "message", self->message);
  json_object_set_string_member (object, "outcome", rv_finding_outcome_to_string (self->outcome));
  json_object_set_string_member (object, "reason", self->reason);
  json_object_set_int_member (object, "document", self->document);
  write_names (self->fields, rv_json_add_array (object, "fields"));
  json_object_set_array_member (object, "changes", json_array_ref (self->changes));
  if (self->lessons[0] != NULL)
    write_names (self->lessons, rv_json_add_array (object, "lessons"));
  return object;
}

GPtrArray *
rv_findings_from_json (JsonArray *array)
{
  GPtrArray *findings = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_finding_free);

  for (guint i = 0; i < rv_json_length (array); i++)
    g_ptr_array_add (findings, rv_finding_from_json (rv_json_object_at (array, i)));
  return findings;
}

RvFinding *
rv_findings_find (GPtrArray *findings, const char *issue)
{
  g_return_val_if_fail (findings != NULL, NULL);

  for (guint i = 0; i < findings->len; i++)
    if (g_strcmp0 (((RvFinding *) findings->pdata[i])->issue, issue) == 0)
      return findings->pdata[i];
  return NULL;
}

gboolean
rv_finding_is_undone_by (const RvFinding *self, JsonObject *change)
{
  JsonArray *changes = self->changes;

  for (guint i = 0; i < rv_json_length (changes); i++)
    {
      JsonObject *earlier = rv_json_object_at (changes, i);

      if (rv_json_int (earlier, "document", 0) == rv_json_int (change, "document", 0) &&
          g_strcmp0 (rv_json_string (earlier, "field"), rv_json_string (change, "field")) == 0 &&
          g_strcmp0 (rv_json_string (earlier, "new"), rv_json_string (change, "old")) == 0 &&
          g_strcmp0 (rv_json_string (change, "old"), rv_json_string (change, "new")) != 0)
        return TRUE;
    }
  return FALSE;
}
