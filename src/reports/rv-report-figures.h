/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The figures that a report has for its totals, each step and each span, and the words for them. */

typedef struct
{
  const char *key;         /* a dotted path, whose first part may be a group */
  const char *title;       /* to be translated */
  const char *summed_over; /* the type of the steps that make up its total; NULL for all */
} RvFigure;

typedef struct
{
  const char *key;
  const char *title; /* to be translated */
  const char *part;
  const char *whole;
} RvShare;

typedef struct
{
  const char *key;
  const char *title; /* to be translated */
} RvFigureGroup;

/* Each ends with a NULL key. */
extern const RvFigure rv_figures[];
extern const RvShare rv_shares[];
extern const RvFigureGroup rv_figure_groups[];

const RvFigure *rv_figure_find (const char *key);
gboolean rv_figure_is_in (const RvFigure *self, const char *group);
void rv_figure_add (const RvFigure *self, JsonObject *figures, double amount);

/* rv_figures_start() sets every figure to 0. The other function works out the shares. */
void rv_figures_start (JsonObject *figures);
void rv_figures_finish (JsonObject *figures);

double rv_figures_get (JsonObject *figures, const char *key);
double rv_figures_sum (JsonObject *figures, const char *group);
gboolean rv_figures_are_empty (JsonObject *figures);

/* Formats a figure for a person. A share of a total of zero is shown as a dash. */
char *rv_figures_format (JsonObject *figures, const char *key);
char *rv_share_format (double part, double whole);
const char *rv_purpose_get_title (const char *purpose);

G_END_DECLS
