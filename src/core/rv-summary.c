/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-summary.h"

#include "core/rv-json.h"

void
rv_summary_free (RvSummary *self)
{
  g_free (self->title);
  g_free (self->reference);
  g_free (self->amount);
  g_free (self->currency);
  g_free (self->due);
  g_free (self->file);
  g_free (self);
}

RvSummary *
rv_summary_from_json (JsonObject *object)
{
  RvSummary *self = g_new0 (RvSummary, 1);

  self->title = g_strdup (rv_json_string (object, "title"));
  self->reference = g_strdup (rv_json_string (object, "reference"));
  self->amount = g_strdup (rv_json_string (object, "amount"));
  self->currency = g_strdup (rv_json_string (object, "currency"));
  self->due = g_strdup (rv_json_string (object, "due"));
  self->file = g_strdup (rv_json_string (object, "file"));
  self->n_open_issues = (guint) rv_json_int (object, "open_issues", 0);
  return self;
}

JsonObject *
rv_summary_to_json (const RvSummary *self)
{
  JsonObject *object = json_object_new ();

  rv_json_put_string (object, "title", self->title);
  rv_json_put_string (object, "reference", self->reference);
  rv_json_put_string (object, "amount", self->amount);
  rv_json_put_string (object, "currency", self->currency);
  rv_json_put_string (object, "due", self->due);
  rv_json_put_string (object, "file", self->file);
  json_object_set_int_member (object, "open_issues", self->n_open_issues);
  return object;
}
