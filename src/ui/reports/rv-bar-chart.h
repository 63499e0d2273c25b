/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A chart of stacked bars of counts, with a legend. Each style has a pattern as well as a
 * colour. */
#define RV_TYPE_BAR_CHART (rv_bar_chart_get_type ())
G_DECLARE_FINAL_TYPE (RvBarChart, rv_bar_chart, RV, BAR_CHART, GtkWidget)

typedef enum
{
  RV_BAR_STYLE_SOLID_BLUE,
  RV_BAR_STYLE_RISING_GREEN,
  RV_BAR_STYLE_DOTTED_ORANGE,
  RV_BAR_STYLE_CROSSED_PURPLE,
  RV_BAR_STYLE_FALLING_RED,
  RV_BAR_STYLE_PALE_GREY,
} RvBarStyle;

typedef struct
{
  const char *title;
  RvBarStyle style;
} RvBarLayer;

/* @title is for a screen reader. The layers go from the bottom up. */
RvBarChart *rv_bar_chart_new (const char *title, const RvBarLayer *layers, guint n_layers);

/* @tick is the label under the bar, and @name names the bar in the chart's description. @values has
 * a value for each layer. */
void rv_bar_chart_add_bar (RvBarChart *self, const char *tick, const char *name,
                           const double *values);

/* The figures in words, as a screen reader gets them. */
const char *rv_bar_chart_get_description (RvBarChart *self);

G_END_DECLS
