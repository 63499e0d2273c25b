/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-tools.h"
#include "review/rv-change.h"
#include "store/rv-project.h"
#include "support/rv-script-server.h"
#include "workflow/rv-scheduler.h"

G_BEGIN_DECLS

/* A new project in the test's own folders, so call rv_test_init() first. JSON given to these
 * functions may have single quotes. Whatever they return belongs to the fixture. */
typedef struct
{
  RvProject *project;
  RvScriptServer *server; /* NULL until rv_fixture_add_model() */
  GPtrArray *records;
  GStringChunk *texts;
} RvFixture;

void rv_test_init (int *argc, char ***argv);
void rv_test_keep_folder_names (void);

/* As g_test_add_func(), for a test that may make no fixture. */
void rv_test_add_func (const char *path, GTestFunc test);
char *rv_test_requote (const char *json);

/* Frees it, and waits for its tasks to return. */
void rv_test_stop_scheduler (RvScheduler *scheduler);

RvFixture *rv_fixture_new (void);
void rv_fixture_free (RvFixture *self);

/* Sets and publishes. */
void rv_fixture_set (RvFixture *self, const char *key, const char *json);

/* Makes no field of the invoice critical, so that checking wants no OCR and can be done inside a
 * batch of the test's own. */
void rv_test_forgo_ocr (RvProject *project);

/* For a test whose vendor has a name that no page could bear out, such as markup. */
void rv_fixture_exempt_vendor (RvFixture *self);

/* Makes a scripted server the default model, and switches the workstation's Auditor off. */
RvScriptServer *rv_fixture_add_model (RvFixture *self);

/* One more, for the caller to free after the fixture. */
RvScriptServer *rv_test_add_model (const char *name);

void rv_fixture_add_catalog (RvFixture *self, const char *name, const char *csv);

/* The first takes @pdf; @lines are as for rv_test_pdf_write_lines(). */
gint64 rv_fixture_import (RvFixture *self, GBytes *pdf, const char *extraction);
gint64 rv_fixture_import_lines (RvFixture *self, const char *lines, const char *extraction);

/* The first runs no agent. */
void rv_fixture_advance (RvFixture *self);
void rv_fixture_run (RvFixture *self);

/* As a person. NULL, or why it was refused. */
const char *rv_fixture_change (RvFixture *self, gint64 id, RvChange change);
const char *rv_fixture_decide (RvFixture *self, gint64 id, const char *action);

/* Calls a tool as the agent, and returns its answer. */
const char *rv_fixture_call (RvFixture *self, gint64 id, const char *tool, const char *arguments);

/* The same on an open review. The answer is kept in @texts. */
const char *rv_test_call (RvToolContext *context, const char *tool, const char *arguments,
                          GStringChunk *texts);

/* From what "show --json" prints, by a path such as "runs.0.turns.-1.text". A last part "#" gives
 * a length. NULL if there is nothing. */
const char *rv_fixture_get (RvFixture *self, gint64 id, const char *path);
JsonObject *rv_fixture_show (RvFixture *self, gint64 id);

/* Of a field of the first document: @path is like "total.value". */
const char *rv_fixture_get_field (RvFixture *self, gint64 id, const char *path);

/* The ids of the open issues, separated by spaces. */
const char *rv_fixture_get_issues (RvFixture *self, gint64 id);

#define rv_assert_contains(text, part) g_assert_cmpstr (rv_test_find_part (text, part), ==, part)
#define rv_assert_lacks(text, part) g_assert_cmpstr (rv_test_find_part (text, part), !=, part)

/* @part if @text has it, and otherwise @text, for the failed assertion to show. */
const char *rv_test_find_part (const char *text, const char *part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvFixture, rv_fixture_free)

G_END_DECLS
