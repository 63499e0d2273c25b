/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-queue-entry.h"

#include "core/rv-json.h"

static const char *const group_names[] = { "to_review", "on_hold", "with_agent", "failed", "done" };

G_STATIC_ASSERT (G_N_ELEMENTS (group_names) == RV_N_QUEUE_GROUPS);

const char *
rv_queue_group_to_string (RvQueueGroup group)
{
  return group_names[group];
}

RvQueueGroup
rv_queue_group_from_string (const char *name)
{
  for (RvQueueGroup group = 0; group < RV_N_QUEUE_GROUPS; group++)
    if (g_strcmp0 (group_names[group], name) == 0)
      return group;
  return RV_QUEUE_FAILED;
}

RvQueueEntry *
rv_queue_entry_new (void)
{
  return g_atomic_rc_box_new0 (RvQueueEntry);
}

RvQueueEntry *
rv_queue_entry_ref (RvQueueEntry *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
entry_clear (gpointer data)
{
  RvQueueEntry *self = data;

  g_free (self->step);
  g_clear_pointer (&self->summary, rv_summary_free);
  g_clear_pointer (&self->reason, rv_message_unref);
  g_free (self->hold);
  g_free (self->claimed_by);
}

void
rv_queue_entry_unref (RvQueueEntry *self)
{
  g_atomic_rc_box_release_full (self, entry_clear);
}

JsonObject *
rv_queue_entry_to_json (const RvQueueEntry *self)
{
  g_autoptr (GDateTime) created = g_date_time_new_from_unix_utc (self->created_at);
  g_autofree char *created_at = created != NULL ? g_date_time_format_iso8601 (created) : NULL;
  JsonObject *object = json_object_new ();

  json_object_set_int_member (object, "id", self->id);
  rv_json_put_string (object, "state", rv_state_to_string (self->state));
  rv_json_put_string (object, "step", self->step);
  rv_json_put_string (object, "reason", rv_message_get_text (self->reason));
  rv_json_put_string (object, "hold", self->hold);
  rv_json_put_string (object, "verdict", rv_verdict_to_string (self->verdict));
  rv_json_put_string (object, "review_status", rv_review_status_to_string (self->review_status));
  rv_json_put_string (object, "title", self->summary->title);
  rv_json_put_flag (object, "decided", self->is_decided);
  rv_json_put_string (object, "claimed_by", self->claimed_by);
  rv_json_put_string (object, "reference", self->summary->reference);
  rv_json_put_string (object, "amount", self->summary->amount);
  rv_json_put_string (object, "currency", self->summary->currency);
  rv_json_put_string (object, "due", self->summary->due);
  rv_json_put_string (object, "file", self->summary->file);
  json_object_set_int_member (object, "open_issues", self->summary->n_open_issues);
  rv_json_put_string (object, "created_at", created_at);
  json_object_set_int_member (object, "visit", self->visit);
  json_object_set_int_member (object, "revision", self->revision);
  return object;
}
