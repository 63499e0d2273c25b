/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* What a list shows of a transaction. The values are those of its first document, and NULL where
 * that has none. */
typedef struct
{
  char *title; /* the file's name, if there is no other */
  char *reference;
  char *amount;
  char *currency;
  char *due;
  char *file;
  guint n_open_issues;
} RvSummary;

void rv_summary_free (RvSummary *self);

RvSummary *rv_summary_from_json (JsonObject *object);
JsonObject *rv_summary_to_json (const RvSummary *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvSummary, rv_summary_free)

G_END_DECLS
