/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* An evaluation is a trial (see store/rv-trial.h) that holds a transaction for each case of a set.
 * Evaluations are numbered from 1. */

#define RV_EVALUATION_MAX_PASSES 5

/* All but the set may be zero. What is given overrides every Agent Review step. */
typedef struct
{
  const char *set;
  gboolean published; /* rather than the draft */
  const char *runner; /* "rules" for no agent, "page_check" or "built_in" */
  const char *model;
  const char *auditor; /* "off", "report_only" or "fix_and_block" */
  gboolean plants;
  guint sample;
  guint seed;
  guint passes;      /* with several, the agent keeps lessons from one to the next */
  gboolean extracts; /* the Extract step gives the values, so there are none to plant errors in */
} RvEvaluationPlan;

/* Returns the id of a new evaluation, or of an unfinished one with the same plan; 0 on an error. */
gint64 rv_evaluation_prepare (RvProject *owner, const RvEvaluationPlan *plan,
                              GCancellable *cancellable, GError **error);

/* Runs until each case has ended or waits for a model. @observer is told about the trial's
 * transactions. */
gboolean rv_evaluation_run (RvProject *owner, gint64 id, const RvObserver *observer,
                            GCancellable *cancellable, GError **error);

/* These return reports as docs/evaluation.md describes them. The list is newest first, has no
 * "cases", and leaves out evaluations that cannot be read. */
JsonObject *rv_evaluation_read (RvProject *owner, gint64 id, GError **error);
JsonArray *rv_evaluations_list (RvProject *owner);
gboolean rv_evaluation_remove (RvProject *owner, gint64 id, GError **error);
char *rv_evaluation_get_dir (RvProject *owner, gint64 id);

/* Words for a person. The title says who reviewed, and in which @pass unless that is 0. The other
 * text says on which set, and how far the evaluation has got. */
char *rv_evaluation_get_title (JsonObject *report, guint pass);
char *rv_evaluation_summarize (JsonObject *report);

G_END_DECLS
