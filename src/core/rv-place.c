/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-place.h"

#include <math.h>

#include "core/rv-json.h"

RvBox
rv_box_union (RvBox a, RvBox b)
{
  return (RvBox){ MIN (a.left, b.left), MIN (a.top, b.top), MAX (a.right, b.right),
                  MAX (a.bottom, b.bottom) };
}

double
rv_box_width (RvBox self)
{
  return self.right - self.left;
}

double
rv_box_height (RvBox self)
{
  return self.bottom - self.top;
}

double
rv_box_overlap_x (RvBox a, RvBox b)
{
  return MIN (a.right, b.right) - MAX (a.left, b.left);
}

double
rv_box_overlap_y (RvBox a, RvBox b)
{
  return MIN (a.bottom, b.bottom) - MAX (a.top, b.top);
}

gboolean
rv_place_overlaps (RvPlace a, RvPlace b)
{
  return a.page != 0 && a.page == b.page && rv_box_overlap_x (a.box, b.box) > 0 &&
         rv_box_overlap_y (a.box, b.box) > MIN (rv_box_height (a.box), rv_box_height (b.box)) / 2;
}

RvPlace
rv_place_read (JsonObject *object)
{
  JsonArray *box = rv_json_array (object, "box");
  gint64 page = rv_json_int (object, "page", 1);
  double edges[4];

  if (rv_json_length (box) != G_N_ELEMENTS (edges) || page < 1 || page > G_MAXINT)
    return (RvPlace){ 0 };

  for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
    {
      JsonNode *edge = json_array_get_element (box, i);

      edges[i] = rv_json_node_is_number (edge) ? json_node_get_double (edge) : -1;
      if (edges[i] < 0 || edges[i] > 1)
        return (RvPlace){ 0 };
    }
  return (RvPlace){ (int) page, { edges[0], edges[1], edges[2], edges[3] } };
}

void
rv_place_write (RvPlace self, JsonObject *object)
{
  const double edges[] = { self.box.left, self.box.top, self.box.right, self.box.bottom };
  JsonArray *box;

  if (self.page == 0)
    return;

  json_object_set_int_member (object, "page", self.page);
  box = rv_json_add_array (object, "box");
  for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
    json_array_add_double_element (box, round (CLAMP (edges[i], 0, 1) * 1e4) / 1e4);
}
