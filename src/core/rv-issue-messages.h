/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What issues and their fixes say. See rv-message.h. */

/* clang-format off */
#define RV_ISSUE_MESSAGES(X) \
  X (RULE_UNCHECKED, N_ ("“%s” could not be checked, because a value is empty.")) \
  X (YES, N_ ("yes")) \
  X (NO, N_ ("no")) \
  X (EMPTY, N_ ("empty")) \
  X (CATALOG_LACKS_COLUMN, \
     N_ ("The catalog “%s” has no column for “%s”, so the rules that need it could not be checked.")) \
  /* Translators: a cell of a table, as in "Amount in row 2" */ \
  X (CELL_TITLE, N_ ("%s in row %d")) \
  /* Translators: a field or a table, and what is wrong with it */ \
  X (TITLED, N_ ("%s: %s")) \
 \
  X (REQUIRED, N_ ("%s is required, but empty.")) \
  X (OMITTED, N_ ("%s is empty, but the page has “%s”.")) \
  /* Translators: the last figure is a percentage */ \
  X (LOW_CONFIDENCE, N_ ("%s: %s was extracted with a confidence of only %d%%.")) \
  X (TWO_READINGS, N_ ("%s: “%s” can be read as %s or as %s.")) \
  /* Translators: a field, and its text */ \
  X (NOT_AN_AMOUNT, N_ ("%s: “%s” is not an amount.")) \
  /* Translators: a field, and its text */ \
  X (NOT_A_NUMBER, N_ ("%s: “%s” is not a number.")) \
  /* Translators: a field, and its text */ \
  X (NOT_A_DATE, N_ ("%s: “%s” is not a date.")) \
  /* Translators: a field, and its text */ \
  X (NOT_A_CURRENCY, N_ ("%s: “%s” is not a currency.")) \
  /* Translators: a field, and its text */ \
  X (NOT_AN_IBAN, N_ ("%s: “%s” is not an IBAN.")) \
  /* Translators: a field, and its text */ \
  X (NOT_A_VAT_ID, N_ ("%s: “%s” is not a VAT ID.")) \
  /* Translators: a field, and its text */ \
  X (NOT_A_CHOICE, N_ ("%s: “%s” is not one of its choices.")) \
  /* Translators: a field, and its text */ \
  X (NOT_A_KIND, N_ ("%s: “%s” is not a kind of invoice.")) \
  /* Translators: a field, and its text */ \
  X (NOT_A_TEXT, N_ ("%s: “%s” is not a text.")) \
 \
  X (NOT_SHOWN, N_ ("%s: the document does not show %s.")) \
  X (NOT_SHOWN_BUT_RIVAL, N_ ("%s: the document does not show %s. In its place it has “%s”.")) \
  X (MISPLACED, N_ ("%s: %s is from elsewhere in the document. In its place it has “%s”.")) \
  X (READ_OTHERWISE, N_ ("%s: the value is %s, but the model read “%s” on the page.")) \
  X (OF_ANOTHER_PARTY, N_ ("%s: the page gives %s for another party.")) \
  X (PART_OF_NAME, N_ ("%s: %s is only a part of the name “%s”.")) \
  X (ACCOUNT_DEBITED, N_ ("%s: the page says that %s is the account that is debited.")) \
  X (ACCOUNT_CLOSED, N_ ("%s: the page says that %s is no longer to be used.")) \
  X (UNSUPPORTED, N_ ("%s: %s is on the page, but nothing shows that it belongs here.")) \
  X (BY_OTHER_LABEL, N_ ("%s: the page has %s only at “%s”.")) \
  X (CLEARED_BEFORE, N_ ("%s: a person cleared %s on an earlier document of this vendor.")) \
  X (EINVOICE_DIFFERS, N_ ("%s: %s is given, but the e-invoice has “%s”.")) \
  X (OTHER_CURRENCY, N_ ("%s: %s is given, but the amounts are in %s.")) \
  X (IN_OTHER_CURRENCY, N_ ("%s: the page has %s only as an amount in %s.")) \
  X (CELL_CUT_SHORT, N_ ("%s: %s is cut short. The page has “%s”.")) \
  X (ONLY_HIDDEN, N_ ("%s: %s is in the file only as text that cannot be seen.")) \
  /* Translators: a field, and its value */ \
  X (STRUCK_OUT, N_ ("%s: %s is struck out on the page.")) \
  X (OVERPRINTED, \
     N_ ("%s: the file has two different texts in its place. Check that the page shows %s.")) \
 \
  X (PRINT_NOT_READ, N_ ("“%s” could not be read again from the page. %s")) \
  X (PRINT_DIFFERS, N_ ("the file’s text says “%s”, but the page seems to show “%s”.")) \
  X (PRINT_ILLEGIBLE, N_ ("the file’s text says “%s”, but that cannot be made out on the page.")) \
  X (SCAN_DIFFERS, \
     N_ ("the extraction had %s, and only OCR of the scan says “%s”. Check it on the page.")) \
  X (SCAN_READERS_DIFFER, \
     N_ ("OCR reads “%s” on the scan, and a second engine “%s”. Check it on the page.")) \
  X (SCAN_UNSUPPORTED, \
     N_ ("OCR reads “%s” on the scan, and nothing else bears that out. Check it on the page.")) \
  X (CLEARED_ON_SCAN, N_ ("the agent cleared %s, which OCR may just have missed on the scan.")) \
  X (DELETED_ON_SCAN, \
     N_ ("the agent deleted the row “%s”, which OCR may just have missed on the scan.")) \
 \
  X (OF_OUR_COMPANY, N_ ("%s: %s belongs to our company.")) \
 \
  X (MISSING_ROW, N_ ("%s: page %d has a row that was not extracted: %s")) \
  X (REPEATED_ROW, N_ ("%s: row %u repeats a row that is printed only once: %s")) \
  X (SUBTOTAL_ROW, N_ ("%s: row %u is a subtotal, not an item: %s")) \
 \
  /* Translators: the last part is a cause, such as "the field is critical" */ \
  X (UNPROVEN_CLEARING, N_ ("%s: the agent cleared %s without proof: %s.")) \
  /* Translators: a field, its value, and a cause such as "the field is critical" */ \
  X (UNPROVEN_VALUE, N_ ("%s: the agent’s value %s is not proven: %s.")) \
  /* Translators: a table, a row, and a cause such as "it has no amount" */ \
  X (UNPROVEN_DELETION, N_ ("%s: the agent deleted the row “%s” without proof: %s.")) \
  /* Translators: a table, a row, and a cause such as "it has no amount" */ \
  X (UNPROVEN_INSERTION, N_ ("%s: the agent added the row “%s” without proof: %s.")) \
  /* Translators: the old class of a document, and its new one */ \
  X (UNPROVEN_CLASS, N_ ("The agent changed the class from %s to %s, which the pages do not bear out.")) \
  X (DOUBT_NOT_IN_CELL, N_ ("it is not in that column of that row")) \
  X (DOUBT_NO_LABEL, N_ ("nothing shows that it is this field’s value")) \
  X (DOUBT_TWO_READINGS, N_ ("the page’s spelling has two readings")) \
  X (DOUBT_OLD_VALUE_AS_GOOD, N_ ("the page supports the old value just as well")) \
  X (DOUBT_SEVERAL_VALUES, N_ ("the page has several values for it")) \
  X (DOUBT_NO_RESPELLING, N_ ("it is not a respelling of the extracted value")) \
  X (DOUBT_CUT_OFF, N_ ("the page may have cut off the end of the extracted value")) \
  X (DOUBT_COUNTED_TWICE, N_ ("the same printed amount is both a row and a field")) \
  X (DOUBT_CRITICAL, N_ ("the field is critical")) \
  X (DOUBT_PAGE_HAS_VALUE, N_ ("the page has a value for it")) \
  X (DOUBT_NO_SUCH_ROW, N_ ("the page has no such row to spare")) \
  X (DOUBT_NO_AMOUNT, N_ ("it has no amount")) \
  X (DOUBT_ROW_IS_PRINTED, N_ ("the page has a row that the table now lacks")) \
  X (DOUBT_OTHER_CATALOG_ROW, N_ ("its row of the catalog does not match the document")) \
  X (DOUBT_RULE_SILENCED, N_ ("a rule that failed can no longer be checked")) \
  X (DOUBT_OTHER_LABEL, \
     N_ ("the new value stands by the label of another field, and no sum bears it out")) \
  X (DOUBT_OLD_VALUE_ADDS_UP, N_ ("the old value is on the page, and a sum bears it out")) \
 \
  X (TWO_TITLES, N_ ("The page says both “%s” and “%s”. Check which kind it is.")) \
  /* Translators: a title as printed, and the kind “Credit note” */ \
  X (CORRECTION_SIGN, N_ ("“%s” may credit its total or charge it. If it credits, change the kind to “%s”.")) \
  X (UNCLEAR_TITLE, N_ ("The page says “%s”. Check which kind it is.")) \
  /* Translators: a title as printed, and a kind such as “Credit note” */ \
  X (TITLE_AGAINST_EINVOICE, N_ ("The page says “%s”, but its e-invoice has the kind “%s”.")) \
  /* Translators: a kind, such as “Credit note” */ \
  X (KIND_WITHOUT_TITLE, N_ ("The extraction has the kind “%s”, but no title on the page says so.")) \
  X (TITLE_NOT_TO_PAY, N_ ("The page says “%s”, so this is not an invoice to pay.")) \
  /* Translators: a kind, such as “Quote” */ \
  X (KIND_NOT_TO_PAY, N_ ("Its kind is “%s”, so this is not an invoice to pay.")) \
  X (SECOND_DOCUMENT, \
     N_ ("Page %d seems to start another document. Split the file, or that one will not be booked.")) \
  /* Translators: a field, a note as printed, and another account or amount */ \
  X (AMENDED, N_ ("%s: the page says “%s” and also has %s. Check which one holds.")) \
  X (ACCOUNT_NOT_SHOWN, \
     N_ ("The e-invoice names the account %s to pay into, which the pages do not show.")) \
  /* Translators: a field, and two IBANs */ \
  X (CODE_HAS_OTHER_ACCOUNT, \
     N_ ("%s is %s, but the QR code pays into %s, which the pages do not show.")) \
  /* Translators: a field, and two amounts */ \
  X (CODE_HAS_OTHER_AMOUNT, N_ ("%s is %s, but the QR code asks for %s.")) \
  /* Translators: a field, and the name of a firm or a person */ \
  X (CODE_NAMES_AS_PAYER, N_ ("%s: the QR code names %s as the one who pays.")) \
  X (PAYEE_NOT_SHOWN, N_ ("The e-invoice is to be paid to “%s”, whom the pages do not name.")) \
  /* Translators: a field, and an IBAN */ \
  X (DEBITED_ACCOUNT, N_ ("%s: %s is the buyer’s account, which the vendor debits.")) \
  /* Translators: a list of fields */ \
  X (NOT_FOUND, N_ ("Not found, though the pages may have them: %s.")) \
  X (NO_RECEIPT, N_ ("This reads like an invoice that is still to be paid. Check that it is a receipt.")) \
  X (NO_SALE, N_ ("The page says “%s”. Check that this is a purchase that was paid.")) \
  /* Translators: words as printed, and the kind “Credit note” */ \
  X (REFUND, N_ ("The page says “%s”. If this is a refund, change the kind to “%s”.")) \
  X (GUESSED_CLASS, N_ ("The class “%s” is only a guess.")) \
 \
  /* Translators: a field and a value */ \
  X (FIX_SET, NC_ ("fix", "Set %s to %s"), .context = "fix") \
  X (FIX_ADD_ROW, N_ ("Add the row as it is printed")) \
  X (FIX_DELETE_ROW, N_ ("Delete row %d")) \
  X (FIX_BY_LABEL, N_ ("By “%s” on page %d")) \
  X (FIX_ON_PAGE, N_ ("On page %d")) \
  X (FIX_READ_BLIND, N_ ("Read by the model, on page %d")) \
  X (FIX_ELSEWHERE, N_ ("Elsewhere on page %d")) \
  /* Translators: a fix makes the rule with this title pass */ \
  X (FIX_MENDS, N_ ("Mends “%s”")) \
  /* Translators: a fix makes the rule with this title fail */ \
  X (FIX_BREAKS, N_ ("Breaks “%s”")) \
  X (FIX_EXPORTS_NEGATIVE, N_ ("Will be exported with negative amounts")) \
  X (FIX_EXPORTS_AS_PRINTED, N_ ("Will be exported with the amounts as printed"))
/* clang-format on */
