/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"
#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* The mistakes that extraction makes. */
typedef enum
{
  RV_PLANT_AMOUNT_DIGIT,
  RV_PLANT_DATE_DIGIT,
  RV_PLANT_REFERENCE_DIGIT,
  RV_PLANT_OTHER_AMOUNT,
  RV_PLANT_CELL_DIGIT,
  RV_PLANT_ROW_MISSED,
  RV_PLANT_ROW_REPEATED,
  RV_PLANT_PAGE_AMOUNT,
  RV_PLANT_PAGE_DATE,
  RV_PLANT_PAGE_NUMBER,
  RV_PLANT_PAGE_NAME,
  RV_PLANT_PARTIES_SWAPPED,
  RV_N_PLANTS,
} RvPlant;

const char *rv_plant_to_string (RvPlant plant);

/* Returns NULL if @name is not that of a planted mistake. */
const char *rv_plant_get_title (const char *name);

/* Returns a copy of @document with that one mistake, or NULL if it lacks the values to make the
 * mistake in. Without @pages, no value can be taken from them. */
RvDocument *rv_plant_apply (RvPlant plant, const RvDocument *document, RvEvidence *pages,
                            GRand *dice);

G_END_DECLS
