/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessment.h"

G_BEGIN_DECLS

/* Weighs the documents against their pages and the rules. It changes no document, runs no OCR and
 * asks no model. If an observation is wanted afterwards, the result is provisional: gather that,
 * and assess again. */
RvAssessment *rv_assess (const RvAssessor *assessor);

G_END_DECLS
