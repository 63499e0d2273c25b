/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* How fast the desk is. Each figure is a message that starts with FIGURE. */

#include "rv-window-fixture.h"

#include "corpus/rv-corpus.h"
#include "support/rv-test-pdf.h"

#define N_TRANSACTIONS 21
#define N_ROWS 2000
#define ROWS_ON_PAGE 40
#define N_EDITS 5
#define N_PAGES 200
#define BEAT_MILLISECONDS 4
#define SCROLL_PIXELS 160 /* a frame */

static int
compare_figures (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static GArray *
figures_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (double));
}

static void
add_time (GArray *figures, gint64 start)
{
  double milliseconds = (double) (g_get_monotonic_time () - start) / 1000;

  g_array_append_val (figures, milliseconds);
}

static double
percentile (GArray *figures, guint percent)
{
  g_array_sort (figures, compare_figures);
  return g_array_index (figures, double, MIN (figures->len * percent / 100, figures->len - 1));
}

static void
report (const char *title, GArray *figures)
{
  g_test_message ("FIGURE %s: median %.1f, 99th percentile %.1f, of %u", title,
                  percentile (figures, 50), percentile (figures, 99), figures->len);
}

static gboolean
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

static void
rest (guint milliseconds)
{
  gboolean is_over = FALSE;

  g_timeout_add (milliseconds, raise_flag, &is_over);
  while (!is_over)
    g_main_context_iteration (NULL, TRUE);
}

static void
send_all_to_person (Fixture *f)
{
  skip_agent (f);
  rv_fixture_set (f->project, "steps.human.review_when", "'always'");
}

static gpointer
find_pages (Fixture *f)
{
  return find_by_type (f->window, RV_TYPE_PAGE_VIEW);
}

typedef struct
{
  RvWorkspace *workspace;
  RvPageView *pages;
  gint64 decided;
  gboolean is_painted;
} Turn;

static void
on_painted (Turn *turn)
{
  const RvSnapshot *snapshot = rv_workspace_get_snapshot (turn->workspace);

  turn->is_painted |= snapshot != NULL && snapshot->transaction->id != turn->decided &&
                      rv_page_view_is_settled (turn->pages);
}

static void
bench_next (Fixture *f, gconstpointer data)
{
  g_autoptr (GPtrArray) samples = load_samples ();
  g_autoptr (GArray) times = figures_new ();
  g_autoptr (GArray) work = figures_new ();
  Turn turn;

  if (samples == NULL)
    return;

  send_all_to_person (f);
  rv_fixture_set (f->project, "steps.human.accept_policy", "'nothing'");
  for (guint i = 0; i < N_TRANSACTIONS; i++)
    {
      const Sample *sample = samples->pdata[i * samples->len / N_TRANSACTIONS];
      g_autofree char *json = rv_json_print_object (sample->truth, FALSE);

      rv_fixture_import (f->project, g_bytes_ref (sample->pdf), json);
    }
  rv_fixture_run (f->project);
  open_window (f);
  wait_for_text (f, "Open Issue");
  turn = (Turn){ rv_window_get_workspace (RV_WINDOW (f->window)), find_pages (f) };
  g_signal_connect_swapped (gtk_widget_get_frame_clock (f->window), "after-paint",
                            G_CALLBACK (on_painted), &turn);

  while (times->len < N_TRANSACTIONS - 1)
    {
      gint64 start;
      double busy;

      rest (1000);
      turn.decided = rv_workspace_get_selected (turn.workspace);
      turn.is_painted = FALSE;
      busy = (double) clock ();
      start = g_get_monotonic_time ();
      gtk_widget_activate_action (GTK_WIDGET (turn.pages), "desk.decide", "s", "accept");
      while (!turn.is_painted)
        g_main_context_iteration (NULL, TRUE);
      add_time (times, start);
      busy = ((double) clock () - busy) * 1000 / CLOCKS_PER_SEC;
      g_array_append_val (work, busy);
    }

  g_signal_handlers_disconnect_by_data (gtk_widget_get_frame_clock (f->window), &turn);
  report ("ms from deciding to the next page painted", times);
  report ("ms of processor time in that, on all threads", work);
}

static void
import_long_table (Fixture *f)
{
  g_autoptr (GString) lines = g_string_new ("Hollowmere Tools Ltd\nInvoice number\tHT-1\n");
  g_autoptr (GString) rows = g_string_new (NULL);
  g_autofree char *json = NULL;
  int net = 0;

  for (int i = 0; i < N_ROWS; i++)
    {
      int quantity = i % 7 + 1;
      int price = i % 313 + 2;

      if (i % ROWS_ON_PAGE == 0)
        g_string_append_printf (lines, "%sDescription\tQty\tUnit price\tAmount\n",
                                i > 0 ? "\f" : "\n");
      g_string_append_printf (lines, "Spare part P%04d\t%d\t%d.00\t%d.00\n", i, quantity, price,
                              quantity * price);
      g_string_append_printf (
          rows,
          "%s{'description': 'Spare part P%04d', 'quantity': '%d', 'unit_price': '%d.00', 'amount': '%d.00'}",
          i > 0 ? ", " : "", i, quantity, price, quantity * price);
      net += quantity * price;
    }
  g_string_append_printf (lines, "\n\t\tNet total\t%d.00\n\t\tTotal\t%d.00 EUR\n", net, net);
  json = g_strdup_printf ("{'class': 'invoice', 'fields': {'vendor_name': 'Hollowmere Tools Ltd', "
                          "'invoice_number': 'HT-1', 'net_total': '%d.00', 'total': '%d.00'}, "
                          "'tables': {'line_items': [%s]}}",
                          net, net, rows->str);
  send_all_to_person (f);
  rv_fixture_import_lines (f->project, lines->str, json);
  rv_fixture_run (f->project);
}

static void
bench_table (Fixture *f, gconstpointer data)
{
  g_autoptr (GArray) rules = figures_new ();
  g_autoptr (GArray) checks = figures_new ();
  g_autoptr (GArray) changes = figures_new ();
  g_autoptr (RvReview) review = NULL;
  RvActor person = rv_actor_person ();

  import_long_table (f);
  review = rv_review_open (f->project->project, 1, NULL);
  g_assert_true (rv_review_read_pages (review, NULL));

  for (int i = 0; i < N_EDITS; i++)
    {
      g_autofree char *amount = g_strdup_printf ("%d.50", i);
      RvChange change = { RV_CHANGE_SET, 1, "line_items[1000].amount", amount };
      gint64 start = g_get_monotonic_time ();

      json_object_unref (rv_change_apply (review, &person, &change, NULL));
      add_time (changes, start);
      start = g_get_monotonic_time ();
      g_array_unref (rv_assessor_test_rules (rv_review_get_assessor (review)));
      add_time (rules, start);
      start = g_get_monotonic_time ();
      g_assert_true (rv_review_check (review, RV_SOURCE_PERSON, NULL));
      add_time (checks, start);
    }
  report ("ms for the rules on 2,000 rows", rules);
  report ("ms for the rules and the checks against the pages", checks);
  report ("ms for a whole change, loaded, checked and saved", changes);
}

typedef struct
{
  GArray *delays;
  gint64 due;
  guint source;
} Pulse;

static gboolean
beat (gpointer data)
{
  Pulse *pulse = data;

  add_time (pulse->delays, MIN (pulse->due, g_get_monotonic_time ()));
  pulse->due = g_get_monotonic_time () + BEAT_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
  return G_SOURCE_CONTINUE;
}

static void
start_pulse (Pulse *pulse)
{
  *pulse = (Pulse){ figures_new (), g_get_monotonic_time (),
                    g_timeout_add (BEAT_MILLISECONDS, beat, pulse) };
}

static void
stop_pulse (Pulse *pulse, const char *title)
{
  g_source_remove (pulse->source);
  report (title, pulse->delays);
  g_array_unref (pulse->delays);
}

static void
bench_grid (Fixture *f, gconstpointer data)
{
  g_autoptr (GArray) times = figures_new ();
  Pulse pulse;

  import_long_table (f);
  open_window (f);
  wait_for_text (f, "No difference");
  start_pulse (&pulse);
  for (int i = 1; i <= N_EDITS; i++)
    {
      g_autofree char *amount = g_strdup_printf ("%d.00", 2 + i);
      g_autofree char *difference = g_strdup_printf ("%d.00 too much", i);
      gboolean is_shown = FALSE;
      gpointer workspace = rv_window_get_workspace (RV_WINDOW (f->window));
      gint64 start;

      rest (1500);
      type_value (f, "line_items[1].amount", amount);
      g_signal_connect_swapped (workspace, "changed", G_CALLBACK (raise_flag), &is_shown);
      start = g_get_monotonic_time ();
      rv_desk_commit (RV_DESK (find_by_type (f->window, RV_TYPE_DESK)));
      while (!is_shown)
        g_main_context_iteration (NULL, TRUE);
      add_time (times, start);
      g_signal_handlers_disconnect_by_data (workspace, &is_shown);
      wait_for_text (f, difference);
    }
  report ("ms from leaving a cell to the new sum in the window", times);
  stop_pulse (&pulse, "ms of main-loop delay meanwhile");
}

static void
bench_scroll (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  GtkAdjustment *scroll;
  RvPageView *pages;
  gsize most = 0;
  Pulse pulse;

  for (int i = 0; i < N_PAGES * ROWS_ON_PAGE; i++)
    g_string_append_printf (lines, "%sThe terms of delivery go on in clause %d of this annex\n",
                            i > 0 && i % ROWS_ON_PAGE == 0 ? "\f" : "", i);
  send_all_to_person (f);
  rv_fixture_import_lines (f->project, lines->str,
                           "{'class': 'invoice', 'fields': {'total': '1'}}");
  rv_fixture_run (f->project);
  open_window (f);
  wait_for_text (f, "of 200");
  pages = find_pages (f);
  scroll = gtk_scrollable_get_vadjustment (
      GTK_SCROLLABLE (find_by_type (GTK_WIDGET (pages), g_type_from_name ("RvPageCanvas"))));
  gtk_widget_activate_action (GTK_WIDGET (pages), "pages.thumbnails", NULL);
  rest (500);

  start_pulse (&pulse);
  while (gtk_adjustment_get_value (scroll) + gtk_adjustment_get_page_size (scroll) + 1 <
         gtk_adjustment_get_upper (scroll))
    {
      gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) + SCROLL_PIXELS);
      rest (16);
      most = MAX (most, rv_page_cache_count_bytes (rv_page_view_get_cache (pages)));
    }
  stop_pulse (&pulse, "ms of main-loop delay while 200 pages scroll");
  g_test_message ("FIGURE MB of textures at most: %.1f", (double) most / 1e6);

  for (int i = 0; i < 20; i++)
    rv_page_view_zoom_in (pages);
  for (int page = 1; page <= N_PAGES; page += 40)
    {
      rv_page_view_go_to_page (pages, page);
      wait_until (rv_page_view_is_settled (pages));
      most = MAX (most, rv_page_cache_count_bytes (rv_page_view_get_cache (pages)));
    }
  g_test_message ("FIGURE MB of textures at the largest zoom: %.1f", (double) most / 1e6);
}

/* F8 for each issue that is passed over and Alt+N for the fix; 0 if no fix has the truth. */
static guint
count_keys_to_fix (RvReview *review, const char *field, const char *truth)
{
  GPtrArray *issues = rv_review_get_transaction (review)->issues;

  for (guint i = 0; i < issues->len; i++)
    {
      g_autoptr (GPtrArray) fixes = rv_fixes_for_issue (review, ((RvIssue *) issues->pdata[i])->id);

      for (guint j = 0; j < fixes->len; j++)
        {
          const RvChange *change = &((RvFix *) fixes->pdata[j])->change;

          if (g_strcmp0 (change->field, field) == 0 && are_alike (change->text, truth))
            return i + 1;
        }
    }
  return 0;
}

static void
bench_keys (void)
{
  g_autoptr (GPtrArray) samples = load_samples ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autoptr (GArray) counts = figures_new ();
  guint n_typed = 0;
  guint n_unnoticed = 0;

  for (guint i = 0; samples != NULL && i < samples->len * N_HEADER_PLANTS; i++)
    {
      const Sample *sample = samples->pdata[i / N_HEADER_PLANTS];
      g_autofree char *field = NULL;
      g_autoptr (JsonObject) extraction = plant_error (sample, i % N_HEADER_PLANTS, dice, &field);
      g_autofree char *json = NULL;
      g_autoptr (RvFixture) project = NULL;
      g_autoptr (RvReview) review = NULL;
      gboolean is_noticed = FALSE;
      GPtrArray *issues;
      const char *truth;
      double keys;

      if (extraction == NULL)
        continue;

      truth = rv_json_string (rv_json_object (sample->truth, "fields"), field);
      json = rv_json_print_object (extraction, FALSE);
      project = rv_fixture_new ();
      send_all_to_person (&(Fixture){ project });
      rv_fixture_import (project, g_bytes_ref (sample->pdf), json);
      rv_fixture_advance (project);
      review = rv_review_open (project->project, 1, NULL);
      g_assert_true (rv_review_read_pages (review, NULL));

      issues = rv_review_get_transaction (review)->issues;
      for (guint j = 0; j < issues->len; j++)
        is_noticed |= rv_issue_names (issues->pdata[j], 1, field);
      n_unnoticed += !is_noticed;

      /* Without a fix it takes a key to get there and the value typed. Then Ctrl+Enter. */
      keys = count_keys_to_fix (review, field, truth);
      n_typed += keys == 0;
      keys = 1 + (keys > 0 ? keys : 1 + (double) g_utf8_strlen (truth, -1));
      g_array_append_val (counts, keys);
    }

  if (samples == NULL)
    return;
  report ("keys to settle a planted error", counts);
  g_test_message ("FIGURE of those, typed: %u; raising no issue: %u", n_typed, n_unnoticed);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/desk/next", bench_next);
  add_test ("/desk/table", bench_table);
  add_test ("/desk/grid", bench_grid);
  add_test ("/desk/scroll", bench_scroll);
  g_test_add_func ("/desk/keys", bench_keys);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
