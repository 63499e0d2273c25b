/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* Gives each document that is being extracted the class whose labels its pages have most. */
void rv_classify_documents (RvAssessor *assessor);

G_END_DECLS
