/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-marks.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"

/* A model loses its qualification when people overturn this many of its latest results. */
#define HISTORY_LENGTH 20
#define MAX_OVERTURNED 5

static const char *const qualifications[] = { "unexamined", "failed", "passed", "overturned" };

const char *
rv_duty_to_string (RvDuty self)
{
  return self == RV_DUTY_WITNESS ? "witness" : "auditor";
}

JsonObject *
rv_marks_to_json (const RvMarks *self)
{
  JsonObject *object = json_object_new ();

  json_object_set_boolean_member (object, "qualified",
                                  self->qualification == RV_QUALIFICATION_PASSED);
  json_object_set_string_member (object, "exam", qualifications[self->qualification]);
  json_object_set_int_member (object, "asked", self->n_asked);
  json_object_set_int_member (object, "right", self->n_right);
  json_object_set_int_member (object, "harmful", self->n_harmful);
  json_object_set_int_member (object, "history", self->history);
  return object;
}

RvMarks
rv_marks_from_json (JsonObject *object)
{
  RvMarks self = { .n_asked = (int) rv_json_int (object, "asked", 0),
                   .n_right = (int) rv_json_int (object, "right", 0),
                   .n_harmful = (int) rv_json_int (object, "harmful", 0),
                   .history = (guint32) rv_json_int (object, "history", 0) };

  for (gsize i = 0; i < G_N_ELEMENTS (qualifications); i++)
    if (g_strcmp0 (rv_json_string (object, "exam"), qualifications[i]) == 0)
      self.qualification = (RvQualification) i;
  return self;
}

gboolean
rv_marks_note_judgement (RvMarks *self, gboolean is_overturned)
{
  if (self->qualification != RV_QUALIFICATION_PASSED)
    return FALSE;

  self->history = (self->history << 1 | (is_overturned ? 1U : 0U)) & ((1U << HISTORY_LENGTH) - 1);
  if (__builtin_popcount (self->history) < MAX_OVERTURNED)
    return FALSE;

  self->qualification = RV_QUALIFICATION_OVERTURNED;
  return TRUE;
}

char *
rv_marks_describe (const RvMarks *self, RvDuty duty)
{
  gboolean is_witness = duty == RV_DUTY_WITNESS;

  switch (self->qualification)
    {
    case RV_QUALIFICATION_PASSED:
      return g_strdup_printf (is_witness ? _ ("Qualified as a witness: %d of %d right")
                                         : _ ("Qualified as an Auditor: %d of %d right"),
                              self->n_right, self->n_asked);
    case RV_QUALIFICATION_FAILED:
      return g_strdup_printf (is_witness ? _ ("Not qualified as a witness: %d of %d right")
                                         : _ ("Not qualified as an Auditor: %d of %d right"),
                              self->n_right, self->n_asked);
    case RV_QUALIFICATION_OVERTURNED:
      return g_strdup (is_witness
                           ? _ ("No longer qualified as a witness: people kept overturning it")
                           : _ ("No longer qualified as an Auditor: people kept overturning it"));
    case RV_QUALIFICATION_UNEXAMINED:
    default:
      return g_strdup (is_witness ? _ ("Not examined as a witness yet")
                                  : _ ("Not examined as an Auditor yet"));
    }
}
