/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* How a model did in an exam, and how people have judged its work since. */

/* What a model can be qualified for. */
typedef enum
{
  RV_DUTY_WITNESS,
  RV_DUTY_AUDITOR,
  RV_N_DUTIES,
} RvDuty;

typedef enum
{
  RV_QUALIFICATION_UNEXAMINED,
  RV_QUALIFICATION_FAILED,
  RV_QUALIFICATION_PASSED,
  RV_QUALIFICATION_OVERTURNED, /* it passed, but people kept overturning it */
} RvQualification;

typedef struct
{
  RvQualification qualification;
  int n_asked;
  int n_right;
  int n_harmful;   /* wrong answers that would have let a wrong value or decision through */
  guint32 history; /* a bit for each of its latest results that a person saw; 1 if overturned */
} RvMarks;

const char *rv_duty_to_string (RvDuty self);

JsonObject *rv_marks_to_json (const RvMarks *self);
RvMarks rv_marks_from_json (JsonObject *object); /* nullable */

/* Notes a person's judgement. Returns TRUE if that costs the model its qualification. */
gboolean rv_marks_note_judgement (RvMarks *self, gboolean is_overturned);

/* One line for a person. */
char *rv_marks_describe (const RvMarks *self, RvDuty duty);

G_END_DECLS
