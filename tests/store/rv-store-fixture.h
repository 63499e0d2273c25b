/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "../core/rv-core-fixture.h"
#include "store/rv-project-private.h"
#include "store/rv-transactions.h"

static inline RvProject *
open_project (void)
{
  g_autoptr (GError) error = NULL;
  RvProject *project = rv_project_open (scratch_dir (), RV_PROJECT_CREATE, &error);

  g_assert_no_error (error);
  return project;
}

static inline void
run_sql (RvProject *project, const char *sql)
{
  g_autoptr (GError) error = NULL;

  rv_db_script (rv_project_get_db (project), sql, &error);
  g_assert_no_error (error);
}

static inline void
assert_rows (RvProject *project, const char *sql, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonArray) rows = rv_db_query (rv_project_get_db (project), &error, sql, "");
  g_autofree char *json = NULL;

  g_assert_no_error (error);
  json = rv_json_print_array (rows, FALSE);
  g_assert_cmpstr (g_strdelimit (json, "\"", '\''), ==, expected);
}

static inline RvTransaction *
add_invoice (RvProject *project, const char *values, RvState state)
{
  g_autoptr (RvConfig) config = rv_project_get_config (project, 0, NULL);
  g_autoptr (GPtrArray) extractions = g_ptr_array_new ();
  RvTransaction *transaction = rv_transaction_new (config);

  add_document (transaction, "invoice", values);
  g_assert_true (rv_transactions_add (project, transaction, extractions, NULL));
  transaction->state = state;
  g_assert_true (rv_transactions_save (project, transaction, NULL));
  return transaction;
}
