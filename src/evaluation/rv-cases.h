/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evaluation/rv-truth.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* An evaluation set is a folder with NAME.pdf, NAME.truth.json and optionally NAME.json. */

#define RV_CASES_MAX 10000

typedef struct
{
  char *name;
  char *pdf; /* its path */
  GBytes *truth;
  GBytes *extraction;
  const char *kind; /* "as_given", "defective", or a planted mistake */
} RvCase;

/* Returns an array of RvCase, sorted by name. Each PDF must have its file of known values. With
 * @plants, a document that is not defective also gets a case for each kind of planted mistake. */
GPtrArray *rv_cases_read (const char *dir, const RvConfig *config, gboolean plants, GRand *dice,
                          GError **error);

/* Keeps @size of them, spread evenly over the kinds. */
void rv_cases_sample (GPtrArray *cases, guint size, GRand *dice);

/* Writes a set from what people accepted or rejected in @project. Returns its size, or -1. */
int rv_cases_collect (RvProject *project, const char *dir, GError **error);

/* Writes a set from the demo's documents. Returns its size, or -1. */
int rv_cases_write_demo (const char *dir, GError **error);

/* Writes the demo's set into @project, beside its trials, and returns the set's folder. */
char *rv_cases_keep_demo (RvProject *project, GError **error);

char *rv_cases_describe_saved (int count);

G_END_DECLS
