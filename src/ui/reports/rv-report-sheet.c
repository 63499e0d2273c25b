/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/reports/rv-report-sheet.h"

#include "core/rv-json.h"
#include "reports/rv-report-figures.h"
#include "reports/rv-report.h"
#include "ui/reports/rv-bar-chart.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define SPACING 12
#define MAX_LAYERS 6

/* A layer of a chart shows the figure @key minus the figure @less. If it has no title, it takes
 * that of the figure @key. */
typedef struct
{
  const char *key;
  RvBarStyle style;
  const char *title;
  const char *less;
} Layer;

/* A chart has three titles: for bars of days, of weeks and of months. */
typedef struct
{
  const char *titles[3];
  Layer layers[MAX_LAYERS + 1];
} Chart;

static const Chart outcome_chart = {
  { N_ ("The Agent’s Reviews by Day"), N_ ("The Agent’s Reviews by Week"),
    N_ ("The Agent’s Reviews by Month") },
  { { "outcomes.approved", RV_BAR_STYLE_SOLID_BLUE },
    { "outcomes.rejected", RV_BAR_STYLE_RISING_GREEN },
    { "outcomes.handed_over", RV_BAR_STYLE_DOTTED_ORANGE },
    { "outcomes.overturned", RV_BAR_STYLE_CROSSED_PURPLE },
    { "outcomes.failed", RV_BAR_STYLE_FALLING_RED },
    { "outcomes.taken_over", RV_BAR_STYLE_PALE_GREY } },
};

static const Chart person_chart = {
  { N_ ("Need for a Person by Day"), N_ ("Need for a Person by Week"),
    N_ ("Need for a Person by Month") },
  { { "reached_person", RV_BAR_STYLE_DOTTED_ORANGE },
    { "arrivals", RV_BAR_STYLE_PALE_GREY, N_ ("Needed nobody"), "reached_person" } },
};

static const Chart token_chart = {
  { N_ ("Tokens by Day"), N_ ("Tokens by Week"), N_ ("Tokens by Month") },
  { { "usage.input_tokens", RV_BAR_STYLE_SOLID_BLUE },
    { "usage.output_tokens", RV_BAR_STYLE_RISING_GREEN } },
};

static char *
format_day (JsonObject *period, const char *key, const char *format)
{
  g_autoptr (GDateTime) day = rv_report_read_day (rv_json_string (period, key));

  return g_date_time_format (day, format);
}

char *
rv_report_describe_days (JsonObject *period)
{
  /* Translators: a day, for g_date_time_format() */
  g_autofree char *from = format_day (period, "from", _ ("%-d %b %Y"));
  /* Translators: a day, for g_date_time_format() */
  g_autofree char *to = format_day (period, "to", _ ("%-d %b %Y"));

  /* Translators: the first and the last day of a period */
  return g_str_equal (from, to) ? g_strdup (from) : g_strdup_printf (_ ("%s to %s"), from, to);
}

static GtkWidget *
add_row (GtkWidget *box)
{
  GtkWidget *row =
      g_object_new (GTK_TYPE_BOX, "spacing", SPACING, "homogeneous", TRUE, "vexpand", FALSE, NULL);

  gtk_box_append (GTK_BOX (box), row);
  return row;
}

static GtkWidget *
add_card (GtkWidget *row, const char *title)
{
  GtkWidget *card = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                  SPACING / 2, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);

  gtk_widget_add_css_class (card, "card");
  gtk_widget_set_vexpand (card, TRUE);
  rv_widget_set_label (card, title);
  gtk_box_append (GTK_BOX (card), rv_wrapping_label_new (title, "heading"));
  gtk_box_append (GTK_BOX (row), card);
  return card;
}

static void
add_headline (GtkWidget *row, const char *title, const char *figure, const char *caption)
{
  GtkWidget *card = add_card (row, title);

  gtk_box_append (GTK_BOX (card), rv_ellipsizing_label_new (figure, "title-1 numeric"));
  gtk_box_append (GTK_BOX (card), rv_wrapping_label_new (caption, "caption"));
}

static char *
explain_share (const RvShare *share, guint part, guint whole)
{
  if (g_str_equal (share->whole, "reviews"))
    return g_strdup_printf (ngettext ("%'u of %'u review", "%'u of %'u reviews", whole), part,
                            whole);
  if (g_str_equal (share->whole, "arrivals"))
    return g_strdup_printf (ngettext ("%'u of %'u visit", "%'u of %'u visits", whole), part, whole);
  return g_strdup_printf (
      ngettext ("%'u of %'u decision checked", "%'u of %'u decisions checked", whole), part, whole);
}

static void
add_headlines (GtkWidget *row, JsonObject *totals, gboolean of_people)
{
  guint n_calls = (guint) rv_figures_get (totals, "usage.calls");
  g_autofree char *cost = rv_figures_format (totals, "usage.cost");
  g_autofree char *calls =
      g_strdup_printf (ngettext ("%'u model call", "%'u model calls", n_calls), n_calls);

  for (const RvShare *share = rv_shares; share->key != NULL; share++)
    {
      double part = rv_figures_get (totals, share->part);
      double whole = rv_figures_get (totals, share->whole);
      g_autofree char *percent = rv_share_format (part, whole);
      g_autofree char *caption = explain_share (share, (guint) part, (guint) whole);

      if (!of_people || g_str_equal (share->whole, "arrivals"))
        add_headline (row, _ (share->title), percent,
                      whole > 0 ? caption : _ ("None in this period"));
    }
  if (!of_people)
    add_headline (row, _ ("Cost"), cost, calls);
}

static double
read_layer (const Layer *layer, JsonObject *figures)
{
  return rv_figures_get (figures, layer->key) -
         (layer->less != NULL ? rv_figures_get (figures, layer->less) : 0);
}

static void
add_chart (GtkWidget *row, JsonObject *report, const Chart *kind)
{
  static const char *const intervals[] = { "day", "week", "month", NULL };
  int interval = rv_json_choice (report, "interval", intervals);
  JsonArray *series = rv_json_array (report, "series");
  const Layer *sources[MAX_LAYERS];
  RvBarLayer layers[MAX_LAYERS];
  RvBarChart *chart;
  guint n = 0;

  for (const Layer *layer = kind->layers; layer->key != NULL; layer++)
    if (read_layer (layer, rv_json_object (report, "totals")) > 0)
      {
        sources[n] = layer;
        layers[n++] = (RvBarLayer){
          _ (layer->title != NULL ? layer->title : rv_figure_find (layer->key)->title), layer->style
        };
      }
  if (n == 0)
    return;

  chart = rv_bar_chart_new (_ (kind->titles[interval]), layers, n);
  for (guint i = 0; i < rv_json_length (series); i++)
    {
      JsonObject *span = rv_json_object_at (series, i);
      g_autofree char *name = rv_report_describe_days (span);
      g_autofree char *tick = format_day (
          span, "from", g_str_equal (intervals[interval], "month") ? _ ("%b %Y") : _ ("%-d %b"));
      double values[MAX_LAYERS];

      for (guint j = 0; j < n; j++)
        values[j] = read_layer (sources[j], span);
      rv_bar_chart_add_bar (chart, tick, name, values);
    }
  gtk_widget_set_vexpand (GTK_WIDGET (chart), TRUE);
  gtk_box_append (GTK_BOX (add_card (row, _ (kind->titles[interval]))), GTK_WIDGET (chart));
}

static GtkGrid *
add_table (GtkWidget *row, const char *title)
{
  GtkWidget *card = add_card (row, title);
  GtkWidget *grid =
      g_object_new (GTK_TYPE_GRID, "column-spacing", 2 * SPACING, "row-spacing", SPACING / 2, NULL);

  gtk_box_append (GTK_BOX (card), grid);
  return GTK_GRID (grid);
}

/* The label does not wrap, because a grid with wrapping labels misjudges its own height. */
static void
put_text (GtkGrid *grid, int line, const char *text)
{
  GtkWidget *label = rv_ellipsizing_label_new (text, NULL);

  gtk_widget_set_tooltip_text (label, text);
  gtk_widget_set_hexpand (label, TRUE);
  gtk_grid_attach (grid, label, 0, line, 1, 1);
}

/* Takes @text. */
static void
put_number (GtkGrid *grid, int column, int line, char *text, const char *class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 1.0F, NULL);

  gtk_widget_add_css_class (label, class);
  gtk_grid_attach (grid, label, column, line, 1, 1);
  g_free (text);
}

static void
add_group (GtkWidget *row, JsonObject *totals, const char *key)
{
  const RvFigureGroup *group = rv_figure_groups;
  double sum = rv_figures_sum (totals, key);
  GtkGrid *grid;
  int line = 0;

  if (sum == 0)
    return;

  while (!g_str_equal (group->key, key))
    group++;
  grid = add_table (row, _ (group->title));
  for (const RvFigure *figure = rv_figures; figure->key != NULL; figure++)
    if (rv_figure_is_in (figure, key) && rv_figures_get (totals, figure->key) > 0)
      {
        put_text (grid, line, _ (figure->title));
        put_number (grid, 1, line, rv_figures_format (totals, figure->key), "numeric");
        /* Overturns get no percentage, because one review can be overturned in both ways and so
         * count twice. */
        if (!g_str_equal (key, "overturns"))
          put_number (grid, 2, line, rv_share_format (rv_figures_get (totals, figure->key), sum),
                      "caption");
        line++;
      }

  if (g_str_equal (key, "outcomes"))
    gtk_box_append (
        GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (grid))),
        rv_wrapping_label_new (_ ("“Approved” and “Rejected as wrong” both count as settled."),
                               "caption"));
}

/* Adds two groups of figures, one above the other. */
static void
add_groups (GtkWidget *row, JsonObject *totals, const char *upper, const char *lower)
{
  GtkWidget *column;

  if (rv_figures_sum (totals, upper) + rv_figures_sum (totals, lower) == 0)
    return;

  column = gtk_box_new (GTK_ORIENTATION_VERTICAL, SPACING);
  gtk_box_append (GTK_BOX (row), column);
  add_group (column, totals, upper);
  add_group (column, totals, lower);
}

static void
add_steps (GtkWidget *row, JsonArray *steps)
{
  static const char *const counts[] = { "visits", "not_needed", "in_progress" };
  GtkGrid *grid = add_table (row, _ ("Steps"));
  int column = 1;

  for (guint i = 0; i < rv_json_length (steps); i++)
    put_text (grid, (int) i + 1, rv_json_string (rv_json_object_at (steps, i), "title"));

  for (gsize j = 0; j < G_N_ELEMENTS (counts); j++, column++)
    {
      put_number (grid, column, 0, g_strdup (_ (rv_figure_find (counts[j])->title)), "caption");
      for (guint i = 0; i < rv_json_length (steps); i++)
        put_number (grid, column, (int) i + 1,
                    rv_figures_format (rv_json_object_at (steps, i), counts[j]), "numeric");
    }

  for (const RvShare *share = rv_shares; share->key != NULL; share++, column++)
    {
      put_number (grid, column, 0, g_strdup (_ (rv_figure_find (share->part)->title)), "caption");
      for (guint i = 0; i < rv_json_length (steps); i++)
        put_number (grid, column, (int) i + 1,
                    rv_share_format (rv_figures_get (rv_json_object_at (steps, i), share->part),
                                     rv_figures_get (rv_json_object_at (steps, i), share->whole)),
                    "numeric");
    }
}

static void
add_usage (GtkWidget *row, JsonArray *usage)
{
  GtkGrid *grid = add_table (row, _ ("Usage by Purpose and Model"));
  int column = 1;

  for (guint i = 0; i < rv_json_length (usage); i++)
    {
      JsonObject *entry = rv_json_object_at (usage, i);
      g_autofree char *subject =
          g_strdup_printf ("%s (%s)", rv_purpose_get_title (rv_json_string (entry, "purpose")),
                           rv_json_string (entry, "model"));

      put_text (grid, (int) i + 1, subject);
    }

  for (const RvFigure *figure = rv_figures; figure->key != NULL; figure++)
    if (rv_figure_is_in (figure, "usage"))
      {
        put_number (grid, column, 0, g_strdup (_ (figure->title)), "caption");
        for (guint i = 0; i < rv_json_length (usage); i++)
          put_number (
              grid, column, (int) i + 1,
              rv_figures_format (rv_json_object_at (usage, i), strchr (figure->key, '.') + 1),
              "numeric");
        column++;
      }
}

void
rv_report_sheet_fill (GtkWidget *box, JsonObject *report)
{
  JsonObject *totals = rv_json_object (report, "totals");
  JsonArray *steps = rv_json_array (report, "steps");
  const char *type = rv_json_string (rv_json_object_at (steps, 0), "type");
  gboolean of_people = rv_json_string (report, "step") != NULL && g_strcmp0 (type, "human") == 0;
  GtkWidget *row;

  rv_widget_remove_children (box);
  add_headlines (add_row (box), totals, of_people);

  row = add_row (box);
  add_chart (row, report, &outcome_chart);
  add_groups (row, totals, "outcomes", "overturns");

  row = add_row (box);
  add_chart (row, report, &person_chart);
  add_groups (row, totals, "reasons", "people");

  row = add_row (box);
  add_group (row, totals, "audits");
  add_group (row, totals, "second_reviews");

  add_chart (add_row (box), report, &token_chart);
  if (rv_figures_get (totals, "usage.calls") > 0)
    add_usage (add_row (box), rv_json_array (report, "usage"));

  add_steps (add_row (box), steps);

  for (row = gtk_widget_get_first_child (box); row != NULL; row = gtk_widget_get_next_sibling (row))
    gtk_widget_set_visible (row, gtk_widget_get_first_child (row) != NULL);
}
