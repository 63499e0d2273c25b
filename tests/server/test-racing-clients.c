/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Many clients that claim and decide at once. */

#include "rv-http-fixture.h"
#include "store/rv-project-private.h"

#define N_RACERS 16
#ifdef __SANITIZE_ADDRESS__
#define N_RACED 48
#else
#define N_RACED 500
#endif

typedef struct
{
  Fixture http;
  RvTestClient *stdio; /* NULL for one that uses HTTP */
  int *n_decisions;    /* by transaction */
  int n_decided;
} Racer;

/* NULL if it was refused. */
static JsonObject *
race_call (Racer *racer, const char *tool, gint64 id, const char *arguments)
{
  g_autofree char *message = rv_test_write_call (tool, id, arguments);
  g_autoptr (JsonObject) reply = NULL;
  JsonNode *data;

  if (racer->stdio != NULL)
    rv_test_client_call (racer->stdio, tool, id, arguments);
  while (racer->stdio == NULL && ask (&racer->http, "POST /mcp", "", message) == 429)
    g_usleep (G_USEC_PER_SEC / 10);

  reply = racer->stdio != NULL ? json_object_ref (racer->stdio->reply)
                               : rv_json_parse_object (get_body (&racer->http), -1, NULL);
  g_assert_nonnull (rv_json_object (reply, "result"));
  data = rv_json_lookup (reply, "result.structuredContent");
  return data != NULL ? json_node_dup_object (data) : NULL;
}

/* Each asks for the one after its last, which the others want too, and then for any. */
static gpointer
race (gpointer data)
{
  Racer *racer = data;

  for (gint64 id = 0;; racer->n_decided++)
    {
      g_autoptr (JsonObject) claim = race_call (racer, "claim", id + 1, "");
      g_autoptr (JsonObject) decision = NULL;

      if (claim == NULL && (claim = race_call (racer, "claim", 0, "")) == NULL)
        return NULL;

      id = rv_json_int (claim, "transaction", 0);
      decision = race_call (racer, "decide", id, "'action': 'accept', 'comment': 'It is right.'");
      g_assert_cmpstr (rv_json_string (decision, "outcome"), ==, "counted");
      g_atomic_int_inc (&racer->n_decisions[id]);
    }
}

static void
import_many (Fixture *f)
{
  rv_fixture_set (f->project, "steps.agent.review_when", "'always'");
  for (int i = 1; i <= N_RACED; i++)
    {
      g_autofree char *lines = g_strdup_printf (
          "Acme Ltd\nInvoice number\tA-%d\nInvoice date\t2026-03-04\nTotal\t9.00\n", i);
      g_autofree char *extraction = g_strdup_printf (
          "{'class': 'invoice', 'fields': {'vendor_name': 'Acme Ltd', 'invoice_number': 'A-%d', "
          "'invoice_date': '2026-03-04', 'total': '9.00'}}",
          i);

      rv_fixture_import_lines (f->project, lines, extraction);
    }
  rv_fixture_advance (f->project);
}

/* Half use HTTP and half have a server each. Two share each key. */
static void
test_racing_clients_decide_each_transaction_once (Fixture *f, gconstpointer data)
{
  int n_decisions[N_RACED + 1] = { 0 };
  Racer racers[N_RACERS];
  GThread *threads[N_RACERS];
  g_autoptr (JsonArray) rows = NULL;
  int n_at_work = 0;

  import_many (f);
  start_server (f);
  for (int i = 0; i < N_RACERS; i += 2)
    {
      g_autofree char *name = g_strdup_printf ("Pair %d", i);

      racers[i] = (Racer){ .stdio = rv_test_client_new (f->project, name), n_decisions };
      racers[i + 1] =
          (Racer){ { .secret = racers[i].stdio->secret, .port = f->port }, NULL, n_decisions };
    }
  for (int i = 0; i < N_RACERS; i++)
    threads[i] = g_thread_new ("racer", race, &racers[i]);
  for (int i = N_RACERS; i-- > 0;)
    {
      g_thread_join (threads[i]);
      g_clear_pointer (&racers[i].stdio, rv_test_client_free);
      g_free (racers[i].http.response);
      n_at_work += racers[i].n_decided > 0;
    }

  for (int id = 1; id <= N_RACED; id++)
    g_assert_cmpint (n_decisions[id], ==, 1);
  g_assert_cmpint (n_at_work, >, 1);

  rows = rv_db_query (rv_project_get_db (f->project->project), NULL,
                      "SELECT kind, count(*) AS n, count(DISTINCT transaction_id) AS apart FROM "
                      "activity WHERE kind IN ('claim', 'decision', 'export') GROUP BY kind",
                      "");
  g_assert_cmpuint (rv_json_length (rows), ==, 3);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      g_assert_cmpint (rv_json_int (rv_json_object_at (rows, i), "n", 0), ==, N_RACED);
      g_assert_cmpint (rv_json_int (rv_json_object_at (rows, i), "apart", 0), ==, N_RACED);
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("/racing-clients/racing-clients-decide-each-transaction-once",
            test_racing_clients_decide_each_transaction_once);
  return g_test_run ();
}
