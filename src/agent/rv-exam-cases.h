/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-marks.h"

G_BEGIN_DECLS

/* The cases of the exam for @duty, which are built into the program. */
JsonArray *rv_exam_cases_read (RvDuty duty);

G_END_DECLS
