/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reports/rv-report-figures.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"

/* A transaction that an agent leaves to a person is counted at both steps. So that it is not
 * counted twice, such a figure's total is summed over only one type of step. */
const RvFigure rv_figures[] = {
  { "visits", N_ ("Visits"), "agent" },
  { "not_needed", N_ ("No review was required"), "agent" },
  { "in_progress", N_ ("In progress"), "agent" },
  { "reviews", N_ ("Reviews"), "agent" },
  { "settled", N_ ("Settled"), "agent" },
  { "arrivals", N_ ("Arrivals"), "human" },
  { "reached_person", N_ ("Reached a person"), "human" },
  { "checked", N_ ("Checked by a person"), "agent" },
  { "overturned", N_ ("Overturned"), "agent" },

  { "outcomes.approved", N_ ("Approved") },
  { "outcomes.rejected", N_ ("Rejected as wrong") },
  { "outcomes.handed_over", N_ ("Handed over") },
  { "outcomes.overturned", N_ ("Overturned") },
  { "outcomes.failed", N_ ("Failed") },
  { "outcomes.taken_over", N_ ("Taken over") },

  { "reasons.handed_over", N_ ("The agent rejected it or sent it on"), "human" },
  { "reasons.failed", N_ ("A step failed"), "human" },
  { "reasons.person_only", N_ ("Only a person can settle an issue"), "human" },
  { "reasons.issues", N_ ("Open issues, and no agent’s decision"), "human" },
  { "reasons.changed", N_ ("Set to review what the agent changed"), "human" },
  { "reasons.always", N_ ("Set to review everything"), "human" },
  { "reasons.spot_check", N_ ("Spot check"), "human" },
  { "reasons.taken_over", N_ ("A person took it over"), "human" },

  { "people.accepted", N_ ("Accepted") },
  { "people.rejected", N_ ("Rejected") },
  { "people.sent_on", N_ ("Sent on") },
  { "people.waiting", N_ ("Still waiting") },

  { "overturns.values", N_ ("Changed its values") },
  { "overturns.decisions", N_ ("Decided the other way") },

  { "audits.passed", N_ ("Passed") },
  { "audits.pre_checks", N_ ("Passed the pre-checks") },
  { "audits.revised", N_ ("Revised") },
  { "audits.blocked", N_ ("Blocked") },
  { "audits.broken", N_ ("Broken") },

  { "second_reviews.approved", N_ ("Approved") },
  { "second_reviews.sent_back", N_ ("Sent back") },
  { "second_reviews.no_result", N_ ("No result") },

  { "usage.calls", N_ ("Calls") },
  { "usage.input_tokens", N_ ("Input tokens") },
  { "usage.output_tokens", N_ ("Output tokens") },
  { "usage.cost", N_ ("Cost") },
  { NULL },
};

const RvShare rv_shares[] = {
  { "settled_share", N_ ("Settled by the agent"), "settled", "reviews" },
  { "reached_person_share", N_ ("Reached a person"), "reached_person", "arrivals" },
  { "overturned_share", N_ ("Overturned by a person"), "overturned", "checked" },
  { NULL },
};

const RvFigureGroup rv_figure_groups[] = {
  { "outcomes", N_ ("How the Agent’s Reviews Ended") },
  { "reasons", N_ ("Why a Person Was Needed") },
  { "people", N_ ("What People Decided") },
  { "overturns", N_ ("How People Overturned the Agent") },
  { "audits", N_ ("The Auditor’s Verdicts") },
  { "second_reviews", N_ ("Second Reviews") },
  { NULL },
};

const RvFigure *
rv_figure_find (const char *key)
{
  for (const RvFigure *figure = rv_figures; figure->key != NULL; figure++)
    if (g_strcmp0 (figure->key, key) == 0)
      return figure;
  return NULL;
}

gboolean
rv_figure_is_in (const RvFigure *self, const char *group)
{
  return g_str_has_prefix (self->key, group) && self->key[strlen (group)] == '.';
}

double
rv_figures_get (JsonObject *figures, const char *key)
{
  JsonNode *node = rv_json_lookup (figures, key);

  return rv_json_node_is_number (node) ? json_node_get_double (node) : 0;
}

static gboolean
is_cost (const char *key)
{
  return g_str_has_suffix (key, "cost");
}

void
rv_figure_add (const RvFigure *self, JsonObject *figures, double amount)
{
  double sum = rv_figures_get (figures, self->key) + amount;

  rv_json_assign (figures, self->key,
                  is_cost (self->key) ? json_node_init_double (json_node_alloc (), sum)
                                      : json_node_init_int (json_node_alloc (), (gint64) sum));
}

void
rv_figures_start (JsonObject *figures)
{
  for (const RvFigure *figure = rv_figures; figure->key != NULL; figure++)
    rv_figure_add (figure, figures, 0);
}

void
rv_figures_finish (JsonObject *figures)
{
  for (const RvShare *share = rv_shares; share->key != NULL; share++)
    if (rv_figures_get (figures, share->whole) > 0)
      json_object_set_double_member (figures, share->key,
                                     rv_figures_get (figures, share->part) /
                                         rv_figures_get (figures, share->whole));
    else
      json_object_set_null_member (figures, share->key);
}

double
rv_figures_sum (JsonObject *figures, const char *group)
{
  double sum = 0;

  for (const RvFigure *figure = rv_figures; figure->key != NULL; figure++)
    if (rv_figure_is_in (figure, group))
      sum += rv_figures_get (figures, figure->key);
  return sum;
}

gboolean
rv_figures_are_empty (JsonObject *figures)
{
  return rv_figures_get (figures, "visits") == 0 && rv_figures_get (figures, "arrivals") == 0 &&
         rv_figures_get (figures, "usage.calls") == 0;
}

char *
rv_figures_format (JsonObject *figures, const char *key)
{
  double value = rv_figures_get (figures, key);

  if (!is_cost (key))
    return g_strdup_printf ("%'.0f", value);
  return g_strdup_printf ("%'.*f", value > 0 && value < 1 ? 4 : 2, value);
}

/* Uses decimals near 0% and 100%, so that a small share is not rounded to none, or a large one to
 * all. */
char *
rv_share_format (double part, double whole)
{
  double percent = whole > 0 ? 100 * part / whole : 0;

  if (whole <= 0)
    return g_strdup ("–");
  /* Translators: a percentage */
  return g_strdup_printf (_ ("%.*f%%"),
                          (percent > 0 && percent < 1) || (percent > 99 && percent < 100) ? 2 : 0,
                          percent);
}

const char *
rv_purpose_get_title (const char *purpose)
{
  static const char *const titles[][2] = {
    { "agent", N_ ("Built-in review agent") }, { "auditor", N_ ("Auditor") },
    { "second_review", N_ ("Second review") }, { "extract", N_ ("Extract") },
    { "assistant", N_ ("Assistant") },         { "blind_reading", N_ ("Blind reading") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    if (g_strcmp0 (titles[i][0], purpose) == 0)
      return _ (titles[i][1]);
  return _ ("Other");
}
