/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* A series of measurements. */

#include <glib.h>

static inline GArray *
rv_timing_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (double));
}

static inline void
rv_timing_add (GArray *series, double measurement)
{
  g_array_append_val (series, measurement);
}

static inline int
rv_timing_compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static inline double
rv_timing_median (GArray *series)
{
  g_array_sort (series, rv_timing_compare);
  return g_array_index (series, double, series->len / 2);
}
