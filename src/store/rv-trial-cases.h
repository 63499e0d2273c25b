/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* What an evaluation keeps about each transaction of its trial. */

typedef struct
{
  gint64 transaction;
  RvState state;
  char *reason;      /* why the transaction is paused or has failed, or NULL */
  JsonObject *entry; /* the case as docs/evaluation.md has it */
} RvTrialCase;

/* @truth is the file with the case's known values. */
gboolean rv_trial_cases_add (RvProject *trial, gint64 transaction, JsonObject *entry, GBytes *truth,
                             GError **error);
gboolean rv_trial_cases_set_entry (RvProject *trial, gint64 transaction, JsonObject *entry,
                                   GError **error);

/* The result is empty if there is no such case. */
GBytes *rv_trial_cases_get_truth (RvProject *trial, gint64 transaction);

/* Of RvTrialCase, oldest first. */
GArray *rv_trial_cases_list (RvProject *trial, GError **error);

G_END_DECLS
