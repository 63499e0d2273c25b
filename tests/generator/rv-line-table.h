/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "generator/rv-paper.h"

G_BEGIN_DECLS

typedef enum
{
  RV_TABLE_PLAIN = 0,
  RV_TABLE_GRID = 1 << 0,
  RV_TABLE_COLORED_HEAD = 1 << 1,
  RV_TABLE_POSITIONS = 1 << 2,
  RV_TABLE_CODES = 1 << 3,
  RV_TABLE_UNITS = 1 << 4,
  RV_TABLE_RATES = 1 << 5,
  RV_TABLE_TAX_AMOUNTS = 1 << 6,
  RV_TABLE_CURRENCY = 1 << 7,
  RV_TABLE_QUANTITY_FIRST = 1 << 8,
} RvTableStyle;

/* Draws the bill's lines on as many pages as they need, in the style @always and with some of
 * @sometimes. Returns the y below them. */
double rv_draw_line_table (RvPaper *paper, double y, RvTableStyle always, RvTableStyle sometimes);

G_END_DECLS
