/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* What a model read on a document's pages without knowing the extraction. */

typedef struct
{
  char *field;
  char *text; /* as the model gave it */
} RvBlindAnswer;

typedef struct
{
  char *klass;            /* whose fields it was asked for */
  char *model;            /* its name on the workstation */
  char *model_id;         /* tells whether another name stands for the same model */
  gboolean from_pictures; /* it got no text, so it is a reader of the characters too */
  char *other_agent;      /* nullable: the title of a step whose agent is another model */
  GArray *answers;        /* of RvBlindAnswer */
} RvBlindReading;

RvBlindReading *rv_blind_reading_new (const char *klass, const char *model, const char *model_id);
RvBlindReading *rv_blind_reading_copy (const RvBlindReading *self);
void rv_blind_reading_free (RvBlindReading *self);

void rv_blind_reading_add (RvBlindReading *self, const char *field, const char *text);

/* NULL if it gave nothing for that field. */
const RvBlindAnswer *rv_blind_reading_find (const RvBlindReading *self, const char *field);

RvBlindReading *rv_blind_reading_from_json (JsonObject *object);
JsonObject *rv_blind_reading_to_json (const RvBlindReading *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvBlindReading, rv_blind_reading_free)

G_END_DECLS
