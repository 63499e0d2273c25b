/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-class.h"

G_BEGIN_DECLS

/* A format's name for something that the invoice template has too. */
typedef struct
{
  const char *theirs;
  const char *ours;
} RvSynonym;

/* Each list is nullable and ends with an empty entry. Of two names for one thing, the first is
 * preferred. */
typedef struct
{
  const char *title;
  const RvSynonym *fields;
  const RvSynonym *columns;
} RvVocabulary;

typedef enum
{
  RV_NAMING_FIXED,   /* by the format */
  RV_NAMING_FREE,    /* perhaps by a user, who may have used a label */
  RV_NAMING_PRINTED, /* by the page, so that it is a label and nothing else */
  RV_N_NAMINGS,
} RvNaming;

/* Tells which of some fields or columns a foreign name stands for. */
typedef struct _RvFieldNames RvFieldNames;

typedef struct
{
  const RvField *field; /* nullable */
  int rank;             /* the lower, the surer */
} RvFieldMatch;

RvFieldNames *rv_field_names_new (const RvClass *klass, GPtrArray *fields,
                                  const RvSynonym *synonyms);
void rv_field_names_free (RvFieldNames *self);

/* By a synonym, or else a field's name or title, or else one of its labels. @name
 * must outlive @self. */
RvFieldMatch rv_field_names_look_up (RvFieldNames *self, const char *name, RvNaming naming);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvFieldNames, rv_field_names_free)

G_END_DECLS
