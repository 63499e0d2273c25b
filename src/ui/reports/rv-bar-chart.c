/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/reports/rv-bar-chart.h"

#include "ui/rv-compat.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define MIN_WIDTH 280
#define MIN_HEIGHT 200
#define MAX_BAR_WIDTH 48
#define MAX_RULES 4
#define SWATCH 14
#define TILE 6
#define GAP 6

typedef struct
{
  char *tick;
  char *description;
  double *values;
} Bar;

struct _RvBarChart
{
  GtkWidget parent_instance;

  RvBarLayer *layers;
  guint n_layers;
  GArray *bars;
  GString *description;
  double highest;
  graphene_rect_t plot; /* as it was last drawn */
};

typedef struct
{
  GtkWidget *widget;
  cairo_t *cr;
  GdkRGBA color;
  gboolean is_dark;
  gboolean is_stark;
} Pen;

G_DEFINE_FINAL_TYPE (RvBarChart, rv_bar_chart, GTK_TYPE_WIDGET)

static void
trace_pattern (cairo_t *cr, RvBarStyle style)
{
  if (style == RV_BAR_STYLE_DOTTED_ORANGE)
    cairo_arc (cr, TILE / 2.0, TILE / 2.0, 0.6, 0, 2 * G_PI);

  for (int x = -TILE; x <= TILE; x += TILE)
    {
      if (style == RV_BAR_STYLE_RISING_GREEN || style == RV_BAR_STYLE_CROSSED_PURPLE)
        {
          cairo_move_to (cr, x, TILE);
          cairo_rel_line_to (cr, TILE, -TILE);
        }
      if (style == RV_BAR_STYLE_FALLING_RED || style == RV_BAR_STYLE_CROSSED_PURPLE)
        {
          cairo_move_to (cr, x, 0);
          cairo_rel_line_to (cr, TILE, TILE);
        }
    }
}

/* The colours are from the GNOME palette, for a light and for a dark background. */
static void
paint_box (const Pen *pen, RvBarStyle style, double x, double y, double width, double height)
{
  static const char *const colors[][2] = {
    { "#1c71d8", "#62a0ea" }, { "#1b8553", "#57e389" }, { "#c64600", "#ffa348" },
    { "#813d9c", "#dc8add" }, { "#c01c28", "#f66151" }, { "#77767b", "#9a9996" },
  };
  cairo_surface_t *tile = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 2 * TILE, 2 * TILE);
  cairo_t *cr;
  GdkRGBA color;

  gdk_rgba_parse (&color, colors[style][pen->is_dark]);
  cairo_surface_set_device_scale (tile, 2, 2);
  cr = cairo_create (tile);
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_paint_with_alpha (cr, style == RV_BAR_STYLE_SOLID_BLUE ? 1 : 0.2);
  cairo_set_line_width (cr, 1.3);
  trace_pattern (cr, style);
  cairo_stroke (cr);
  cairo_destroy (cr);

  cairo_rectangle (pen->cr, x + 0.5, y + 0.5, MAX (width - 1, 0.5), MAX (height - 1, 0.5));
  cairo_set_source_surface (pen->cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (pen->cr), CAIRO_EXTEND_REPEAT);
  cairo_fill_preserve (pen->cr);
  gdk_cairo_set_source_rgba (pen->cr, pen->is_stark ? &pen->color : &color);
  cairo_stroke (pen->cr);
  cairo_surface_destroy (tile);
}

static PangoRectangle
measure_text (const Pen *pen, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (pen->widget, text);
  PangoRectangle size;

  pango_layout_get_pixel_extents (layout, NULL, &size);
  return size;
}

static void
paint_text (const Pen *pen, const char *text, int x, int y)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (pen->widget, text);

  gdk_cairo_set_source_rgba (pen->cr, &pen->color);
  cairo_move_to (pen->cr, x, y);
  pango_cairo_show_layout (pen->cr, layout);
  cairo_new_path (pen->cr);
}

/* Returns the height of the legend. */
static int
paint_legend (RvBarChart *self, const Pen *pen, int line)
{
  int x = 0;
  int y = 0;

  for (guint i = 0; i < self->n_layers; i++)
    {
      int width = SWATCH + GAP + measure_text (pen, self->layers[i].title).width;
      int inset = MAX (line - SWATCH, 0) / 2;

      if (x > 0 && x + width > gtk_widget_get_width (pen->widget))
        {
          x = 0;
          y += line + GAP / 2;
        }
      paint_box (pen, self->layers[i].style, x, y + inset, SWATCH, SWATCH);
      paint_text (pen, self->layers[i].title, x + SWATCH + GAP, y);
      x += width + 2 * GAP;
    }
  return y + line;
}

/* Returns the distance between two grid lines: 1, 2 or 5 times a power of ten. */
static double
choose_stride (double highest)
{
  static const double factors[] = { 2, 2.5, 2 };
  double stride = 1;

  for (guint i = 0; stride * MAX_RULES < highest; i++)
    stride *= factors[i % G_N_ELEMENTS (factors)];
  return stride;
}

/* Paints the grid lines and their labels. Sets the plot's left edge, and returns the value at its
 * top. */
static double
paint_grid_lines (RvBarChart *self, const Pen *pen, int line)
{
  double stride = choose_stride (self->highest);
  int n_rules = MAX ((int) ((self->highest + stride - 1) / stride), 1);
  g_autofree char *widest = g_strdup_printf ("%'.0f", n_rules * stride);
  int left = measure_text (pen, widest).width + GAP;
  graphene_rect_t *plot = &self->plot;

  plot->origin.x = (float) left;
  plot->size.width = (float) (gtk_widget_get_width (pen->widget) - left);
  for (int i = 0; i <= n_rules; i++)
    {
      g_autofree char *text = g_strdup_printf ("%'.0f", i * stride);
      int y = (int) plot->origin.y + (int) plot->size.height * (n_rules - i) / n_rules;
      GdkRGBA color = pen->color;

      paint_text (pen, text, left - GAP - measure_text (pen, text).width, y - line / 2);
      color.alpha *= i == 0 || pen->is_stark ? 0.6F : 0.15F;
      gdk_cairo_set_source_rgba (pen->cr, &color);
      cairo_rectangle (pen->cr, left, y, plot->size.width, 1);
      cairo_fill (pen->cr);
    }
  return n_rules * stride;
}

static void
paint_bars (RvBarChart *self, const Pen *pen, double top)
{
  double slot = self->plot.size.width / (double) self->bars->len;
  int width = (int) CLAMP (slot * 0.8, 1, MAX_BAR_WIDTH);
  int base = (int) (self->plot.origin.y + self->plot.size.height);

  for (guint i = 0; i < self->bars->len; i++)
    {
      int x = (int) (self->plot.origin.x + (i + 0.5) * slot) - width / 2;
      int below = 0;
      double sum = 0;

      for (guint j = 0; j < self->n_layers; j++)
        {
          double value = g_array_index (self->bars, Bar, i).values[j];
          int above;

          if (value <= 0)
            continue;
          sum += value;
          above = MAX ((int) (sum / top * self->plot.size.height), below + 1);
          paint_box (pen, self->layers[j].style, x, base - above, width, above - below);
          below = above;
        }
    }
}

/* Paints as many labels under the bars as fit, counting back from the last bar. */
static void
paint_ticks (RvBarChart *self, const Pen *pen)
{
  double slot = self->plot.size.width / (double) self->bars->len;
  int base = (int) (self->plot.origin.y + self->plot.size.height);
  int widest = 0;

  for (guint i = 0; i < self->bars->len; i++)
    widest = MAX (widest, measure_text (pen, g_array_index (self->bars, Bar, i).tick).width);

  for (int i = (int) self->bars->len - 1; i >= 0; i -= (int) (1.75 * widest / slot) + 1)
    {
      const char *tick = g_array_index (self->bars, Bar, i).tick;
      int width = measure_text (pen, tick).width;
      int middle = (int) (self->plot.origin.x + (i + 0.5) * slot);

      paint_text (pen, tick,
                  CLAMP (middle - width / 2, 0, gtk_widget_get_width (pen->widget) - width),
                  base + GAP);
      cairo_rectangle (pen->cr, middle, base + 1, 1, GAP / 2.0);
      cairo_fill (pen->cr);
    }
}

static void
rv_bar_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RvBarChart *self = RV_BAR_CHART (widget);
  AdwStyleManager *style = adw_style_manager_get_default ();
  int height = gtk_widget_get_height (widget);
  Pen pen = { widget,
              gtk_snapshot_append_cairo (
                  snapshot, &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), height)),
              rv_compat_get_color (widget), adw_style_manager_get_dark (style),
              adw_style_manager_get_high_contrast (style) };
  int line = measure_text (&pen, "0").height;
  int top;

  cairo_set_line_width (pen.cr, 1);
  top = paint_legend (self, &pen, line) + line + GAP;
  self->plot.origin.y = (float) top;
  self->plot.size.height = (float) MAX (height - top - line - GAP, 1);
  if (self->bars->len > 0)
    {
      paint_bars (self, &pen, paint_grid_lines (self, &pen, line));
      paint_ticks (self, &pen);
    }
  cairo_destroy (pen.cr);
}

static gboolean
rv_bar_chart_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  RvBarChart *self = RV_BAR_CHART (widget);
  double place =
      ((float) x - self->plot.origin.x) / self->plot.size.width * (float) self->bars->len;

  if (by_key || !(place >= 0 && place < self->bars->len))
    return FALSE;

  gtk_tooltip_set_text (tooltip, g_array_index (self->bars, Bar, (guint) place).description);
  return TRUE;
}

static void
bar_clear (Bar *bar)
{
  g_free (bar->tick);
  g_free (bar->description);
  g_free (bar->values);
}

static void
rv_bar_chart_finalize (GObject *object)
{
  RvBarChart *self = RV_BAR_CHART (object);

  for (guint i = 0; i < self->n_layers; i++)
    g_free ((char *) self->layers[i].title);
  g_free (self->layers);
  g_array_unref (self->bars);
  g_string_free (self->description, TRUE);

  G_OBJECT_CLASS (rv_bar_chart_parent_class)->finalize (object);
}

static void
rv_bar_chart_class_init (RvBarChartClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_bar_chart_finalize;
  widget_class->snapshot = rv_bar_chart_snapshot;
  widget_class->query_tooltip = rv_bar_chart_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "barchart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
rv_bar_chart_init (RvBarChart *self)
{
  self->description = g_string_new (NULL);
  self->bars = g_array_new (FALSE, FALSE, sizeof (Bar));
  g_array_set_clear_func (self->bars, (GDestroyNotify) bar_clear);

  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH, MIN_HEIGHT);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

RvBarChart *
rv_bar_chart_new (const char *title, const RvBarLayer *layers, guint n_layers)
{
  RvBarChart *self = g_object_new (RV_TYPE_BAR_CHART, NULL);

  self->n_layers = n_layers;
  self->layers = g_new (RvBarLayer, n_layers);
  for (guint i = 0; i < n_layers; i++)
    self->layers[i] = (RvBarLayer){ g_strdup (layers[i].title), layers[i].style };
  rv_widget_set_label (GTK_WIDGET (self), title);
  return self;
}

void
rv_bar_chart_add_bar (RvBarChart *self, const char *tick, const char *name, const double *values)
{
  GString *text;
  Bar bar;
  double sum = 0;

  g_return_if_fail (RV_IS_BAR_CHART (self));

  text = g_string_new (name);
  bar = (Bar){ g_strdup (tick), NULL, g_memdup2 (values, self->n_layers * sizeof *values) };
  for (guint i = 0; i < self->n_layers; i++)
    if (values[i] > 0)
      {
        sum += values[i];
        g_string_append_c (text, '\n');
        /* Translators: a figure of a chart, and its value */
        g_string_append_printf (text, _ ("%s: %'.0f"), self->layers[i].title, values[i]);
      }

  bar.description = g_string_free (text, FALSE);
  g_array_append_val (self->bars, bar);
  self->highest = MAX (self->highest, sum);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (sum <= 0)
    return;

  g_string_append_printf (self->description, "%s\n", bar.description);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  self->description->str, -1);
}

const char *
rv_bar_chart_get_description (RvBarChart *self)
{
  g_return_val_if_fail (RV_IS_BAR_CHART (self), NULL);

  return self->description->str;
}
