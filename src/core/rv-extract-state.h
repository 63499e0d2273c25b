/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* What the Extract step noted of a document whose values it made, or is to make. */
typedef struct
{
  gboolean is_open;    /* the step is still at work on it */
  gboolean by_model;   /* a model has read its fields */
  GStrv chosen;        /* nullable: the fields for which a model chose another candidate */
  char *model_id;      /* nullable: of the model that did either */
  char *guessed_class; /* nullable: a class that the pages do not clearly have */
  char *damage;        /* nullable: why its e-invoice or an extractor's result is of no use */
  GStrv unfound;       /* the fields and tables that may have been missed; NULL before the step */
  GStrv unassigned;    /* nullable: the labels of the amounts that no field took */
} RvExtractState;

/* @damage is nullable. */
RvExtractState *rv_extract_state_new (const char *damage);
RvExtractState *rv_extract_state_copy (const RvExtractState *self);
void rv_extract_state_free (RvExtractState *self);

void rv_extract_state_add_chosen (RvExtractState *self, const char *field);

RvExtractState *rv_extract_state_from_json (JsonObject *object);
JsonObject *rv_extract_state_to_json (const RvExtractState *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvExtractState, rv_extract_state_free)

G_END_DECLS
