/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessment.h"

G_BEGIN_DECLS

/* The steps of rv_assess(), each in a file of its name. Those that take a comparison add to
 * @assessment what they find in that one document. */

/* A further document in the same file, which would be lost. */
void rv_check_second_document (RvAssessment *assessment, const RvComparison *comparison);

/* Weighs each value, and reports those that are missing, unreadable or not borne out. The checks
 * below read where it found them. */
void rv_check_values (RvAssessment *assessment, const RvComparison *comparison);

/* For rv_check_values(): a slot that the extraction left empty, though that hides something. */
void rv_check_omitted (RvAssessment *assessment, const RvComparison *comparison,
                       const RvSlot *slot);

/* A document that is not to be paid, or whose kind is in doubt. */
void rv_check_kind (RvAssessment *assessment, const RvComparison *comparison);

/* Values whose print differs from their text, and values that rest on OCR alone. */
void rv_check_characters (RvAssessment *assessment, const RvComparison *comparison);

/* Rows that the pages have and the table lacks, and the reverse. */
void rv_check_rows (RvAssessment *assessment, const RvComparison *comparison);

/* What agents changed without proof. */
void rv_check_proofs (RvAssessment *assessment, const RvComparison *comparison);

/* Accounts and payees of an e-invoice that its pages do not bear out. */
void rv_check_payee (RvAssessment *assessment, const RvComparison *comparison);

/* A note on the pages that changes the account or corrects the total. */
void rv_check_amendments (RvAssessment *assessment, const RvComparison *comparison);

/* What the Extract step could not tell. */
void rv_check_extracted (RvAssessment *assessment, const RvComparison *comparison);

/* The project's rules that failed or could not be checked. Their issues go before all others. */
void rv_check_rules (RvAssessment *assessment);

/* A receipt that reads like an invoice, and a slip from a till that is no sale. */
void rv_check_receipt (RvAssessment *assessment, const RvComparison *comparison);

G_END_DECLS
