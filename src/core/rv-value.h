/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-place.h"

G_BEGIN_DECLS

#define RV_VALUE_MAX_LENGTH 4000

typedef enum
{
  RV_SOURCE_EXTRACTION,
  RV_SOURCE_AGENT,
  RV_SOURCE_PERSON,
} RvSource;

/* How an honest page may differ from what its e-invoice states. */
typedef enum
{
  RV_LEEWAY_NONE,
  RV_LEEWAY_SUM,  /* it may print only the parts of this sum, and nothing for a zero */
  RV_LEEWAY_SIGN, /* of a credit note's total: it may print the amounts with a minus */
} RvLeeway;

/* Where the page shows a value. */
typedef struct
{
  RvPlace place;
  char *words;       /* nullable, as printed */
  char *label;       /* nullable, as printed */
  gboolean anchored; /* it is borne out */
} RvProof;

/* What one witness said of a value. */
typedef struct
{
  const char *kind; /* interned */
  gboolean is_against;
  RvPlace place; /* its page may be 0 */
} RvWitnessRecord;

/* The content of one field or cell. */
typedef struct
{
  char *text;  /* as it arrived or was typed; NULL when empty */
  char *value; /* canonical; NULL when empty, unreadable or ambiguous */
  double confidence;
  RvPlace given; /* where the extraction said it is */
  RvLeeway leeway;
  RvProof proof;
  /* Of RvWitnessRecord, and never changed. NULL for a cell that has only its column to speak for
   * it, since there may be thousands. */
  GArray *witnesses;

  RvSource source;
  char *author;       /* nullable: the step's title or the person's name */
  char *reason;       /* nullable */
  gboolean confirmed; /* its source confirmed it without changing it */
  gboolean contested; /* the typist's locale and the document read the text differently */

  /* Of a value whose source is an agent. */
  char *original;      /* nullable: the text before any agent touched it */
  gboolean unprovoked; /* it replaced an anchored value that no rule objected to */
  gboolean unproven;
  gboolean looked_up; /* it is in a catalog row that the agent had been shown */
} RvValue;

const char *rv_source_to_string (RvSource source);
RvSource rv_source_read (JsonObject *object);

void rv_proof_clear (RvProof *self);
JsonObject *rv_proof_to_json (const RvProof *self);

RvValue *rv_value_from_json (JsonObject *object);
JsonObject *rv_value_to_json (const RvValue *self);
/* As it is shown, in which every value has its witnesses. */
JsonObject *rv_value_to_public_json (const RvValue *self);
RvValue *rv_value_copy (const RvValue *self);
void rv_value_free (RvValue *self);
/* For the Extract step. A NULL @text empties it. */
void rv_value_set_extracted (RvValue *self, const char *text);

gboolean rv_value_is_unused (const RvValue *self);
gboolean rv_value_was_cleared_by_agent (const RvValue *self);
RvPlace rv_value_get_place (const RvValue *self);
const char *rv_value_display (const RvValue *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvProof, rv_proof_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvValue, rv_value_free)

G_END_DECLS
