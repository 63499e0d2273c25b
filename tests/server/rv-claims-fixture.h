/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rv-test-client.h"
#include "store/rv-project-private.h"
#include "support/rv-calls.h"
#include "workflow/rv-workflow.h"

#define MISREAD "'total': '119.00'|'total': '118.00'"
#define MEND "'field': 'total', 'value': '119.00', 'reason': 'As printed.'"
#define ACCEPT "'action': 'accept', 'comment': 'Corrected the total.'"
#define REJECT "'action': 'reject', 'comment': 'A person should look.'"
#define NO_CLAIM "no claim on that transaction"

/* A project, and two outside agents with a key each. */
typedef struct
{
  RvFixture *project;
  RvTestClient *ada;
  RvTestClient *bob;
  RvScriptServer *checker; /* nullable */
} Fixture;

#define call rv_test_client_call
#define assert_data(client, path, text)                                                            \
  g_assert_cmpstr (rv_test_client_get_data (client, path), ==, text)
#define assert_shows(f, id, path, text)                                                            \
  g_assert_cmpstr (rv_fixture_get ((f)->project, id, path), ==, text)

static inline void
set_up (Fixture *f, gconstpointer data)
{
  f->project = rv_test_open_for_outsiders ();
  f->ada = rv_test_client_new (f->project, "Ada");
  f->bob = rv_test_client_new (f->project, "Bob");
}

static inline void
tear_down (Fixture *f, gconstpointer data)
{
  g_clear_pointer (&f->ada, rv_test_client_free);
  rv_test_client_free (f->bob);
  rv_fixture_free (f->project);
  g_clear_pointer (&f->checker, rv_script_server_free);
}

/* One whose total was misread. */
static inline gint64
import (Fixture *f)
{
  static int number = 2000;
  g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", ++number);
  g_autofree char *extraction = g_strconcat (page, "|" MISREAD, NULL);
  gint64 id = rv_sample_import (f->project, page, extraction);

  rv_fixture_advance (f->project);
  return id;
}

static inline void
claim_and_mend (RvTestClient *client, gint64 id)
{
  rv_assert_contains (call (client, "claim", id, ""), "is yours");
  rv_assert_contains (call (client, "set_field", id, MEND), "The page proves it");
}

/* The servers have connections of their own, so it is the past that moves. */
static inline void
pass_minutes (Fixture *f, int minutes)
{
  static const char *const updates[] = { "UPDATE claims SET called_at = called_at - ?",
                                         "UPDATE visits SET entered_at = entered_at - ?",
                                         "UPDATE visits SET paused_at = paused_at - ?",
                                         "UPDATE decisions SET at = at - ?" };

  for (gsize i = 0; i < G_N_ELEMENTS (updates); i++)
    g_assert_true (
        rv_db_run (rv_project_get_db (f->project->project), NULL, updates[i], "i", 60 * minutes));
}

static inline void
take_over (Fixture *f, gint64 id)
{
  g_autoptr (RvReview) review = rv_review_open (f->project->project, id, NULL);

  g_assert_true (rv_workflow_take_over (review, &(RvActor){ RV_SOURCE_PERSON, "clerk" }, NULL));
}

#define add_test(path, function) g_test_add (path, Fixture, NULL, set_up, function, tear_down)
