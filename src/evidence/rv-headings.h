/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* Finds the headings of a printed table, and tells which column each stands for. */

typedef struct
{
  RvBox box;
  const RvField *column; /* NULL for one that the table does not have */
  char *text;            /* nullable if inferred */
  gboolean is_weak;      /* only a weak label names its column */
} RvHeading;

/* The head of a printed table, which may take several lines. */
typedef struct
{
  GArray *headings; /* of RvHeading */
  const RvLine *first;
  const RvLine *last;
  gboolean is_inferred; /* the boxes are those of the cells, and what is outside is in no column */
} RvHeadings;

RvHeadings *rv_headings_new (const RvLine *line);
RvHeadings *rv_headings_read (const RvLabelledText *labelled, const RvTable *table,
                              const RvLabels *labels, const RvLine *line);
void rv_headings_free (RvHeadings *self);
const RvHeading *rv_headings_find (const RvHeadings *self, RvBox box);
const RvHeading *rv_headings_find_for_words (const RvHeadings *self, RvBox box);
gboolean rv_headings_have (const RvHeadings *self, const RvField *column);

/* Whether @text starts with the heading of a column that numbers the rows, such as "Pos.". */
gboolean rv_heading_is_of_positions (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvHeadings, rv_headings_free)

G_END_DECLS
