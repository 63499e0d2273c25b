/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/extractors/rv-extractors.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

JsonObject *
rv_extractor_get_object (JsonObject *object, const char *name)
{
  return rv_json_node_object (rv_json_find (object, name));
}

JsonArray *
rv_extractor_get_array (JsonObject *object, const char *name)
{
  JsonNode *node = rv_json_find (object, name);

  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
}

const char *
rv_extractor_get_string (JsonObject *object, const char *name)
{
  return rv_json_node_string (rv_json_find (object, name));
}

static double
read_number (JsonNode *node, double fallback)
{
  g_autofree char *text = g_strdup (rv_json_node_string (node));
  char *end = NULL;
  double number;

  if (text == NULL)
    return rv_json_node_is_number (node) ? json_node_get_double (node) : fallback;

  number = g_ascii_strtod (g_strdelimit (text, ",", '.'), &end);
  return end != text && rv_text_is_blank (end) && isfinite (number) ? number : fallback;
}

double
rv_extractor_get_number (JsonObject *object, const char *name, double fallback)
{
  return read_number (rv_json_find (object, name), fallback);
}

double
rv_extractor_get_confidence (JsonObject *object, double full)
{
  JsonNode *node = rv_json_find (object, "confidence");
  double share = node != NULL ? read_number (node, 0) / full : 1;

  /* In single precision, full confidence can come out a little above 1. */
  return share >= 0 && share < 1.001 ? MIN (share, 1) : 0;
}

/* A box may stick out of its page a little. */
RvPlace
rv_extractor_make_place (double page, RvBox box)
{
  RvBox inside = { MAX (box.left, 0), MAX (box.top, 0), MIN (box.right, 1), MIN (box.bottom, 1) };

  if (isfinite (box.right + box.bottom) && page >= 1 && page <= G_MAXINT &&
      inside.left < inside.right && inside.top < inside.bottom)
    return (RvPlace){ (int) page, inside };
  return (RvPlace){ 0 };
}

RvPlace
rv_extractor_read_polygon (JsonArray *polygon, double page, double width, double height)
{
  guint step = rv_json_object_at (polygon, 0) != NULL ? 1 : 2;
  RvBox box = { 1, 1, 0, 0 };

  for (guint i = 0; i + step <= rv_json_length (polygon) && width > 0 && height > 0; i += step)
    {
      JsonObject *point = rv_json_object_at (polygon, i);
      double x = step == 1 ? rv_extractor_get_number (point, "x", 0)
                           : read_number (json_array_get_element (polygon, i), 0);
      double y = step == 1 ? rv_extractor_get_number (point, "y", 0)
                           : read_number (json_array_get_element (polygon, i + 1), 0);

      box = rv_box_union (box, (RvBox){ x / width, y / height, x / width, y / height });
    }
  return rv_extractor_make_place (page, box);
}

RvExtractorResult *
rv_extractor_refuse_several (guint n_documents, GError **error)
{
  g_set_error (error, RV_ERROR, RV_ERROR_INVALID,
               ngettext ("It holds %u document. Give each document a file of its own.",
                         "It holds %u documents. Give each document a file of its own.",
                         n_documents),
               n_documents);
  return NULL;
}

RvExtractorResult *
rv_extractor_refuse_unfinished (const RvVocabulary *vocabulary, const char *status, GError **error)
{
  g_autofree char *brief = rv_text_shorten (status, 40);

  g_set_error (error, RV_ERROR, RV_ERROR_INVALID,
               /* Translators: a service such as “Amazon Textract”, then its own word */
               _ ("%s had not finished when this was saved: its status is “%s”."),
               vocabulary->title, brief);
  return NULL;
}

RvExtractorResult *
rv_extractor_refuse_part (const RvVocabulary *vocabulary, GError **error)
{
  g_set_error (error, RV_ERROR, RV_ERROR_INVALID,
               /* Translators: a service such as “Amazon Textract” */
               _ ("It is only one part of a result of %s. Join the parts first."),
               vocabulary->title);
  return NULL;
}

RvExtractorResult *
rv_extractor_refuse_text_only (const RvVocabulary *vocabulary, const char *advice, GError **error)
{
  g_set_error (error, RV_ERROR, RV_ERROR_INVALID,
               /* Translators: a service such as “Amazon Textract”, then one of its models */
               _ ("It is from %s, but has no fields. Use “%s” there, or import the document "
                  "without this file."),
               vocabulary->title, advice);
  return NULL;
}
