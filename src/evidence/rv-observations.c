/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-observations.h"

struct _RvObservations
{
  GHashTable *prints;
  GHashTable *failures;
  GArray *wanted; /* of RvPrintRequest */
};

RvObservations *
rv_observations_new (void)
{
  RvObservations *self = g_new0 (RvObservations, 1);

  self->prints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->failures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->wanted = g_array_new (FALSE, FALSE, sizeof (RvPrintRequest));
  return self;
}

void
rv_observations_free (RvObservations *self)
{
  g_hash_table_unref (self->prints);
  g_hash_table_unref (self->failures);
  g_array_unref (self->wanted);
  g_free (self);
}

static char *
name_place (RvPrintRequest request)
{
  static const char *const marks[] = {
    [RV_LIKENESS_SIMILAR] = "", [RV_LIKENESS_EXACT] = "=", [RV_LIKENESS_PROSE] = "~"
  };
  const RvSpan *span = request.span;

  return g_strdup_printf ("%d/%d/%d/%d/%d%s %s", request.document, span->phrase->line->page,
                          span->phrase->line->turns, (int) (span->box.left * 10),
                          (int) (span->box.top * 10), marks[request.likeness], span->words);
}

static int
find_wanted (const RvObservations *self, const char *place)
{
  for (guint i = 0; i < self->wanted->len; i++)
    {
      g_autofree char *other = name_place (g_array_index (self->wanted, RvPrintRequest, i));

      if (g_str_equal (other, place))
        return (int) i;
    }
  return -1;
}

RvPrint
rv_observations_get_print (RvObservations *self, RvPrintRequest request)
{
  g_autofree char *place = name_place (request);
  gpointer text = NULL;

  if (g_hash_table_lookup_extended (self->prints, place, NULL, &text))
    return (RvPrint){ text != NULL ? RV_PRINT_DIFFERS : RV_PRINT_AGREES, text };
  if (g_hash_table_lookup_extended (self->failures, place, NULL, &text))
    return (RvPrint){ RV_PRINT_FAILED, text };

  if (find_wanted (self, place) < 0)
    g_array_append_val (self->wanted, request);
  return (RvPrint){ RV_PRINT_WANTED };
}

const RvPrintRequest *
rv_observations_peek_wanted (const RvObservations *self)
{
  return self->wanted->len > 0 ? &g_array_index (self->wanted, RvPrintRequest, 0) : NULL;
}

void
rv_observations_add_print (RvObservations *self, RvPrintRequest request, RvPrint print)
{
  char *place;
  int index;

  g_return_if_fail (print.state != RV_PRINT_WANTED);
  g_return_if_fail ((print.text == NULL) == (print.state == RV_PRINT_AGREES));

  place = name_place (request);
  index = find_wanted (self, place);
  if (index >= 0)
    g_array_remove_index (self->wanted, index);
  g_hash_table_insert (print.state == RV_PRINT_FAILED ? self->failures : self->prints, place,
                       g_strdup (print.text));
}

void
rv_observations_forget_failures (RvObservations *self)
{
  g_hash_table_remove_all (self->failures);
}

GHashTable *
rv_observations_get_prints (RvObservations *self)
{
  return self->prints;
}
