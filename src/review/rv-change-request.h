/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-normalize.h"
#include "core/rv-place.h"

G_BEGIN_DECLS

/* What somebody asks to change in a transaction. rv_change_apply() carries it out. */

#define RV_CHANGE_MAX_REASON 2000

typedef enum
{
  RV_CHANGE_SET,        /* field, text */
  RV_CHANGE_CONFIRM,    /* field */
  RV_CHANGE_CLEAR,      /* field */
  RV_CHANGE_INSERT_ROW, /* table, cells, row. Row 0 puts it where the page has it, or last */
  RV_CHANGE_DELETE_ROW, /* table, row */
  RV_CHANGE_CLASS,      /* text, the name of a class */
  RV_CHANGE_SETTLE,     /* issue, reason; this and those below are for people only */
  RV_CHANGE_PICK,       /* field, place: takes the words that the page shows there */
  RV_CHANGE_PASTE,      /* field, text: rows of cells with tabs between, from that cell on */
  RV_CHANGE_SPLIT_ROW,  /* field, text, offset: the text from there on moves to a new row */
  RV_CHANGE_MERGE_ROWS, /* field: the next row is merged into its row */
  RV_CHANGE_UNDO,       /* the last change of this visit that is not undone */
  RV_CHANGE_REDO,
} RvChangeKind;

typedef struct
{
  RvChangeKind kind;
  int document;
  const char *field; /* "total" or "line_items[2].amount" */
  const char *text;  /* a person's blank text clears the field */
  const char *table;
  int row;
  JsonObject *cells; /* nullable: texts by column */
  const char *issue;
  const char *reason; /* nullable */
  JsonArray *lessons; /* nullable: the names of those that an agent went by */
  RvPlace place;
  int offset;           /* in characters */
  RvConventions typist; /* the locale of a person, for a text with two readings */
} RvChange;

/* A copy owns its strings and cells, and is to be cleared. */
void rv_change_copy (RvChange *self, const RvChange *other);
void rv_change_clear (RvChange *self);

G_END_DECLS
