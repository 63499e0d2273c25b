/* SPDX-License-Identifier: GPL-3.0-or-later */

/* In the real window: how opening and searching grow with the queue, and how late the main loop
 * runs while an agent works and while files are imported. */

#include "config.h"

#include "../ui/rv-window-fixture.h"

#include "store/rv-project-private.h"
#include "support/rv-test-pdf.h"
#include "ui/window/rv-review-view.h"

#define N_ROUNDS 7
#define N_RUNS 20
#define N_FILES 500
#define TICK_MICROSECONDS 5000

static const char *const searches[][2] = {
  { "one number", "N-000777" },
  { "a vendor in fifty", "Vendor17x" },
  { "a word in all", "whisk" },
};

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_quantile (GArray *samples, double share)
{
  g_array_sort (samples, compare);
  return g_array_index (samples, double, (guint) (share * (samples->len - 1)));
}

static void
add_time_since (GArray *samples, gint64 start)
{
  double milliseconds = (double) (g_get_monotonic_time () - start) / 1000;

  g_array_append_val (samples, milliseconds);
}

/* Copies of one invoice, each with its own number, amount and due date. Three in ten wait. */
static void
fill (RvFixture *project, int size)
{
  RvDb *db = rv_project_get_db (project->project);
  g_autoptr (GError) error = NULL;
  g_autofree char *sql = g_strdup_printf (
      "BEGIN; WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < %d) "
      "INSERT INTO transactions (config, state, step, created_at, summary, content) "
      "SELECT config, iif(i %% 10 > 6, state, 'exported'), iif(i %% 10 > 6, step, 'export'), "
      "created_at, json_set(summary, '$.title', printf('Vendor%%dx Ltd', i %% 50), "
      "'$.reference', printf('N-%%06d', i), '$.amount', printf('%%d.00', i * 7919 %% 9973), "
      "'$.due', date('2026-01-01', printf('+%%d days', i * 31 %% 365))), content "
      "FROM n, transactions WHERE id = 1; "
      "UPDATE transactions SET revision = 1 WHERE id > 1; "
      "UPDATE search SET words = (SELECT words FROM search WHERE rowid = 1) || "
      "printf(' Vendor%%dx N-%%06d', rowid %% 50, rowid) WHERE rowid > 1; "
      "COMMIT; PRAGMA wal_checkpoint (TRUNCATE)",
      size);

  rv_fixture_set (project, "steps.agent.enabled", "false");
  rv_sample_import (project, NULL, MISREAD_TOTAL);
  rv_fixture_run (project);
  rv_db_script (db, sql, &error);
  g_assert_no_error (error);
}

static void
raise_flag (gboolean *flag)
{
  *flag = TRUE;
}

static void
wait_for_paint (GtkWidget *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);
  gboolean painted = FALSE;
  gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (raise_flag), &painted);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  wait_until (painted);
  g_signal_handler_disconnect (clock, handler);
}

static RvReviewView *
get_review (Fixture *f)
{
  return rv_window_get_review_view (RV_WINDOW (f->window));
}

static RvQueueModel *
get_queue (Fixture *f)
{
  return rv_review_view_get_queue_model (get_review (f));
}

/* Without the entry's pause for further keys. */
static void
search (Fixture *f, const char *text)
{
  rv_text_replace (&rv_queue_model_ask (get_queue (f))->search, text);
  wait_until (g_strcmp0 (rv_queue_model_get_answer (get_queue (f))->search, text) == 0);
  wait_for_paint (f->window);
}

static void
time_round (Fixture *f, GArray **samples)
{
  gint64 start = g_get_monotonic_time ();
  RvWindow *window = rv_application_open_project (RV_APPLICATION (g_application_get_default ()),
                                                  rv_project_get_dir (f->project->project), FALSE);

  f->window = GTK_WIDGET (window);
  wait_until (rv_review_view_get_shown (get_review (f)) != 0);
  wait_for_paint (f->window);
  add_time_since (samples[0], start);

  for (gsize i = 0; i < G_N_ELEMENTS (searches); i++)
    {
      search (f, NULL);
      wait_for_frames (f->window);
      start = g_get_monotonic_time ();
      search (f, searches[i][1]);
      add_time_since (samples[i + 1], start);
      g_assert_cmpuint (rv_queue_model_get_answer (get_queue (f))->counts[RV_QUEUE_TO_REVIEW], >,
                        0);
    }
  close_window (f);
}

static void
bench_size (void)
{
  Fixture queues[2] = { { rv_fixture_new () }, { rv_fixture_new () } };
  GArray *samples[2][G_N_ELEMENTS (searches) + 1];

  for (int size = 0; size < 2; size++)
    {
      fill (queues[size].project, size == 0 ? 1000 : 100000);
      for (gsize i = 0; i <= G_N_ELEMENTS (searches); i++)
        samples[size][i] = g_array_new (FALSE, FALSE, sizeof (double));
    }

  for (int i = 0; i < 2 * N_ROUNDS; i++)
    time_round (&queues[i % 2], samples[i % 2]);

  for (gsize i = 0; i <= G_N_ELEMENTS (searches); i++)
    {
      double few = get_quantile (samples[0][i], 0.5);
      double many = get_quantile (samples[1][i], 0.5);

      g_print ("%s%s: %.0f ms at 1,000, %.0f ms at 100,000, %.2f times\n",
               i == 0 ? "open" : "search for ", i == 0 ? "" : searches[i - 1][0], few, many,
               many / few);
      g_array_unref (samples[0][i]);
      g_array_unref (samples[1][i]);
    }
  rv_fixture_free (queues[0].project);
  rv_fixture_free (queues[1].project);
}

typedef struct
{
  GArray *delays;
  gint64 due;
  guint source;
} Watch;

/* Every tick that fell into a stall counts, not only the first. */
static gboolean
tick (gpointer data)
{
  Watch *watch = data;

  for (; watch->due <= g_get_monotonic_time (); watch->due += TICK_MICROSECONDS)
    add_time_since (watch->delays, watch->due);
  return G_SOURCE_CONTINUE;
}

static void
start_watching (Watch *watch)
{
  watch->delays = g_array_new (FALSE, FALSE, sizeof (double));
  watch->due = g_get_monotonic_time ();
  watch->source = g_timeout_add (1, tick, watch);
}

static void
stop_watching (Watch *watch, const char *title)
{
  g_source_remove (watch->source);
  g_print ("main-loop delay %s: median %.1f ms, 99th percentile %.1f ms, longest %.1f ms, "
           "%u ticks\n",
           title, get_quantile (watch->delays, 0.5), get_quantile (watch->delays, 0.99),
           get_quantile (watch->delays, 1), watch->delays->len);
  g_array_unref (watch->delays);
}

static guint
count_in (Fixture *f, RvQueueGroup group)
{
  return rv_queue_model_get_answer (get_queue (f))->sizes[group];
}

/* The window stays on the first transaction, whose run is the longest, with Agent Run open. */
static void
bench_agent (Fixture *f, gconstpointer data)
{
  RvScriptServer *model = rv_fixture_add_model (f->project);
  g_autoptr (GString) text = g_string_new (NULL);
  Watch watch;

  while (text->len < 2000)
    g_string_append (text, "The page prints the total as 119.00, and the sum agrees. ");

  for (int i = 0; i < N_RUNS; i++)
    {
      g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", i);
      g_autofree char *extraction = g_strconcat (page, "|" MISREAD_TOTAL, NULL);

      rv_sample_import (f->project, page, extraction);
      for (int turn = 0; turn < (i == 0 ? 5 : 1); turn++)
        {
          rv_script_server_add_reply (model,
                                      "[{'name': 'set_field', 'arguments': {'field': 'total', "
                                      "'value': '119.00', 'reason': 'Misread.'}}]",
                                      text->str, text->str);
          if (i == 0 && turn == 0)
            rv_script_server_hold_last (model, RV_SCRIPT_HOLD_START);
        }
      rv_script_server_add_calls (
          model, "[{'name': 'decide', 'arguments': {'action': 'accept', 'comment': 'Mended.'}}]");
    }

  open_window (f);
  gtk_widget_activate_action (f->window, "win.show", "x", (gint64) 1);
  wait_until (rv_script_server_count_requests (model) == 1 &&
              rv_review_view_get_shown (get_review (f)) == 1);
  wait_for_frames (f->window);

  start_watching (&watch);
  rv_script_server_release (model);
  wait_until (count_in (f, RV_QUEUE_DONE) == N_RUNS);
  stop_watching (&watch, "while an agent runs");
}

static GFile *
write_invoice (int number)
{
  g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", number);
  g_autofree char *edits = g_strconcat (page, "|" MISREAD_TOTAL, NULL);
  g_autofree char *lines = rv_sample_write_lines (page);
  g_autofree char *quoted = rv_sample_write_extraction (edits);
  g_autofree char *json = rv_test_requote (quoted);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);
  g_autofree char *json_path = g_strdup_printf ("%s/%d.json", g_get_user_data_dir (), number);
  g_autofree char *path = g_strdup_printf ("%s/%d.pdf", g_get_user_data_dir (), number);

  g_assert_true (g_file_set_contents (json_path, json, -1, NULL));
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (pdf, NULL),
                                      (gssize) g_bytes_get_size (pdf), NULL));
  return g_file_new_for_path (path);
}

/* From a window with one transaction open, until all are checked and listed. */
static void
bench_import (Fixture *f, gconstpointer data)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  Watch watch;

  for (int i = 0; i < N_FILES; i++)
    g_ptr_array_add (files, write_invoice (i));
  skip_agent (f);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_window (f);
  wait_for_text (f, "Open Issues");
  wait_for_frames (f->window);

  start_watching (&watch);
  rv_window_import (RV_WINDOW (f->window), (GFile **) files->pdata, files->len);
  for (guint n = 1; n <= N_FILES + 1; n++)
    wait_until (count_in (f, RV_QUEUE_TO_REVIEW) >= n);
  stop_watching (&watch, "while 500 files import");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  g_test_add_func ("/queue/size", bench_size);
  add_test ("/queue/agent", bench_agent);
  add_test ("/queue/import", bench_import);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
