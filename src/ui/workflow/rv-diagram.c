/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workflow/rv-diagram.h"

#include "ui/workflow/rv-step-card.h"
#include "workflow/rv-outline.h"

#include <glib/gi18n.h>

/* Arrows that skip a step run in lanes beside the cards: onwards on the right, back on the left. */
#define GUTTER 64
#define FIRST_LANE 20
#define LANE_WIDTH 11
#define GAP 26
#define TIP 6.0
#define CORNER 6.0

struct _RvDiagram
{
  GtkBox parent_instance;

  RvStepCard *selected;
};

G_DEFINE_FINAL_TYPE (RvDiagram, rv_diagram, GTK_TYPE_BOX)

/* Arrows to one step share a lane. */
typedef struct
{
  RvStepCard *target;
  int side; /* 1 is right, -1 left */
  double top;
  double bottom;
  int number;
} Lane;

typedef struct
{
  RvStepCard *from;
  RvStepCard *to;
  double y;
  int side; /* 0 for straight down */
} Arrow;

static RvStepCard *
first_card (RvDiagram *self)
{
  return RV_STEP_CARD (gtk_widget_get_first_child (GTK_WIDGET (self)));
}

static RvStepCard *
next_card (RvStepCard *card)
{
  return RV_STEP_CARD (gtk_widget_get_next_sibling (GTK_WIDGET (card)));
}

static RvStepCard *
find_card (RvDiagram *self, const char *id)
{
  RvStepCard *card = first_card (self);

  while (card != NULL && g_strcmp0 (rv_step_card_get_id (card), id) != 0)
    card = next_card (card);
  return card;
}

static graphene_rect_t
locate (RvDiagram *self, gpointer widget)
{
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (widget, GTK_WIDGET (self), &bounds) ? bounds
                                                                        : *graphene_rect_zero ();
}

static double
find_middle (RvDiagram *self, gpointer widget)
{
  graphene_rect_t bounds = locate (self, widget);

  return bounds.origin.y + bounds.size.height / 2;
}

static GArray *
list_arrows (RvDiagram *self)
{
  GArray *arrows = g_array_new (FALSE, FALSE, sizeof (Arrow));
  const char *target;
  GtkWidget *exit;

  for (RvStepCard *card = first_card (self); card != NULL; card = next_card (card))
    for (guint i = 0; (exit = rv_step_card_get_exit (card, i, &target)) != NULL; i++)
      {
        Arrow arrow = { card, find_card (self, target), find_middle (self, exit) };

        if (arrow.to == NULL)
          continue;
        if (i > 0 || arrow.to != next_card (card))
          arrow.side = find_middle (self, rv_step_card_get_head (arrow.to)) > arrow.y ? 1 : -1;
        g_array_append_val (arrows, arrow);
      }
  return arrows;
}

static Lane *
find_lane (GArray *lanes, const Arrow *arrow)
{
  for (guint i = 0; i < lanes->len; i++)
    if (g_array_index (lanes, Lane, i).target == arrow->to &&
        g_array_index (lanes, Lane, i).side == arrow->side)
      return &g_array_index (lanes, Lane, i);
  return NULL;
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  const Lane *first = a;
  const Lane *second = b;

  return (int) ((first->bottom - first->top) - (second->bottom - second->top));
}

/* Gives each lane its position, further out than the shorter lanes that it overlaps. */
static GArray *
plan_lanes (RvDiagram *self, GArray *arrows)
{
  GArray *lanes = g_array_new (FALSE, FALSE, sizeof (Lane));

  for (guint i = 0; i < arrows->len; i++)
    {
      const Arrow *arrow = &g_array_index (arrows, Arrow, i);
      double end = find_middle (self, rv_step_card_get_head (arrow->to));
      Lane *lane;

      if (find_lane (lanes, arrow) == NULL)
        g_array_append_vals (lanes, &(Lane){ arrow->to, arrow->side, end, end }, 1);
      lane = find_lane (lanes, arrow);
      lane->top = MIN (lane->top, arrow->y);
      lane->bottom = MAX (lane->bottom, arrow->y);
    }

  g_array_sort (lanes, compare_lengths);
  for (guint i = 0; i < lanes->len; i++)
    for (guint j = 0; j < i; j++)
      {
        Lane *lane = &g_array_index (lanes, Lane, i);
        const Lane *inner = &g_array_index (lanes, Lane, j);

        if (inner->side == lane->side && inner->top <= lane->bottom && lane->top <= inner->bottom)
          lane->number = MAX (lane->number, inner->number + 1);
      }
  return lanes;
}

/* Ends the current path with an arrowhead at (@x, @y) that points in the direction (@dx, @dy). */
static void
finish_arrow (cairo_t *cr, double x, double y, double dx, double dy)
{
  cairo_line_to (cr, x - dx * TIP, y - dy * TIP);
  cairo_stroke (cr);
  cairo_move_to (cr, x, y);
  cairo_rel_line_to (cr, (-1.4 * dx - 0.8 * dy) * TIP, (-1.4 * dy - 0.8 * dx) * TIP);
  cairo_rel_line_to (cr, 1.6 * dy * TIP, 1.6 * dx * TIP);
  cairo_fill (cr);
}

/* The arrow that goes straight down does not start at its exit's button, so a caption names the
 * exit. */
static void
draw_caption (RvDiagram *self, cairo_t *cr, RvStepCard *card, double x, double y)
{
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (GTK_WIDGET (self), rv_step_card_get_exit_title (card, 0));
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int height;

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, NULL, &height);
  cairo_move_to (cr, x, y - height / 2.0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

static void
draw_arrow (RvDiagram *self, cairo_t *cr, const Arrow *arrow, double reach)
{
  graphene_rect_t from = locate (self, arrow->from);
  double middle = from.origin.x + from.size.width / 2;
  double edge = middle + arrow->side * (from.size.width / 2.0);
  double lane = edge + arrow->side * reach;
  double end = find_middle (self, rv_step_card_get_head (arrow->to));
  double bend = arrow->side * CORNER;

  if (arrow->side == 0)
    {
      cairo_move_to (cr, middle, from.origin.y + from.size.height);
      finish_arrow (cr, middle, locate (self, arrow->to).origin.y - 1, 0, 1);
      if (rv_step_card_get_exit (arrow->from, 1, NULL) != NULL)
        draw_caption (self, cr, arrow->from, middle + 2 * TIP,
                      from.origin.y + from.size.height + GAP / 2.0);
      return;
    }

  cairo_move_to (cr, edge, arrow->y);
  cairo_line_to (cr, lane - bend, arrow->y);
  cairo_curve_to (cr, lane, arrow->y, lane, arrow->y, lane, arrow->y + bend);
  cairo_line_to (cr, lane, end - bend);
  cairo_curve_to (cr, lane, end, lane, end, lane - bend, end);
  finish_arrow (cr, edge + arrow->side, end, -arrow->side, 0);
}

static void
rv_diagram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RvDiagram *self = RV_DIAGRAM (widget);
  g_autoptr (GArray) arrows = list_arrows (self);
  g_autoptr (GArray) lanes = plan_lanes (self, arrows);
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                     (float) gtk_widget_get_height (widget)));
  double lane_width = LANE_WIDTH;

  for (guint i = 0; i < lanes->len; i++)
    if (g_array_index (lanes, Lane, i).side != 0)
      lane_width =
          MIN (lane_width, (GUTTER - FIRST_LANE) / (g_array_index (lanes, Lane, i).number + 1.0));

  /* The selected step's arrows are drawn last, and bolder. Both colours stand out in the light and
   * the dark style. */
  for (int bold = 0; bold < 2; bold++)
    for (guint i = 0; i < arrows->len; i++)
      {
        const Arrow *arrow = &g_array_index (arrows, Arrow, i);

        if ((arrow->from == self->selected) != bold)
          continue;
        cairo_set_source_rgb (cr, bold ? 0.21 : 0.52, 0.52, bold ? 0.89 : 0.52);
        cairo_set_line_width (cr, bold ? 2.5 : 1.5);
        draw_arrow (self, cr, arrow, FIRST_LANE + lane_width * find_lane (lanes, arrow)->number);
      }

  cairo_destroy (cr);
  GTK_WIDGET_CLASS (rv_diagram_parent_class)->snapshot (widget, snapshot);
}

static void
rv_diagram_class_init (RvDiagramClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = rv_diagram_snapshot;
}

static void
rv_diagram_init (RvDiagram *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", GAP, NULL);
}

static int
count_waiting (GArray *counts, const char *step)
{
  int n_waiting = 0;

  for (guint i = 0; counts != NULL && i < counts->len; i++)
    {
      const RvQueueCount *count = &g_array_index (counts, RvQueueCount, i);

      if (g_strcmp0 (count->step, step) == 0 &&
          (count->state == RV_STATE_WAITING_FOR_AGENT || count->state == RV_STATE_PAUSED ||
           count->state == RV_STATE_WAITING_FOR_PERSON))
        n_waiting += (int) count->count;
    }
  return n_waiting;
}

void
rv_diagram_update (RvDiagram *self, RvDraftStore *store, const char *selected)
{
  GArray *counts = rv_workspace_get_counts (rv_draft_store_get_workspace (store));
  guint n_reached;
  g_autoptr (GPtrArray) order =
      rv_outline_order_steps (rv_draft_store_get_draft (store)->settings, &n_reached);
  GtkWidget *previous = NULL;

  g_return_if_fail (RV_IS_DIAGRAM (self));

  self->selected = NULL;
  for (guint i = 0; i < order->len; i++)
    {
      RvStepCard *card = find_card (self, order->pdata[i]);

      if (card == NULL)
        {
          card = rv_step_card_new (order->pdata[i]);
          g_object_set (card, "margin-start", GUTTER, "margin-end", GUTTER, NULL);
          gtk_box_append (GTK_BOX (self), GTK_WIDGET (card));
        }

      gtk_box_reorder_child_after (GTK_BOX (self), GTK_WIDGET (card), previous);
      rv_step_card_update (card, rv_draft_store_get_values (store),
                           i >= n_reached ? _ ("Never reached")
                           : i == 0       ? _ ("First step")
                                          : NULL,
                           count_waiting (counts, order->pdata[i]));
      if (rv_step_card_select (card, selected))
        self->selected = card;
      previous = GTK_WIDGET (card);
    }

  while (gtk_widget_get_last_child (GTK_WIDGET (self)) != previous)
    gtk_box_remove (GTK_BOX (self), gtk_widget_get_last_child (GTK_WIDGET (self)));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

GtkWidget *
rv_diagram_focus_selected (RvDiagram *self)
{
  g_return_val_if_fail (RV_IS_DIAGRAM (self), NULL);

  if (self->selected != NULL &&
      gtk_widget_get_focus_child (GTK_WIDGET (self)) != GTK_WIDGET (self->selected))
    gtk_widget_grab_focus (rv_step_card_get_head (self->selected));
  return GTK_WIDGET (self->selected);
}
