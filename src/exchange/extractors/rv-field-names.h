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
  RV_NAMING_FIXED,   /* the format defines the name */
  RV_NAMING_FREE,    /* a user may have chosen it, and used a label */
  RV_NAMING_PRINTED, /* it is printed on the page, so it is a label */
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

/* Matches @name against the synonyms, then the fields' names and titles, and then their labels.
 * @name must outlive @self. */
RvFieldMatch rv_field_names_look_up (RvFieldNames *self, const char *name, RvNaming naming);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvFieldNames, rv_field_names_free)

G_END_DECLS
