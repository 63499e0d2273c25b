/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-pdf.h"
#include "document/rv-warp.h"

G_BEGIN_DECLS

/* The characters on the pages of a document. They are read once, when it arrives, and stored. */
typedef struct _RvDocumentText RvDocumentText;

typedef struct
{
  double width; /* in points, as displayed */
  double height;
  int turns; /* the quarter turns clockwise by which the original's page was set upright */
  RvWarp warp;
  gboolean is_scan;
  GArray *glyphs;
} RvPageText;

/* A QR code on a page. */
typedef struct
{
  RvPlace place;
  char *content; /* its bytes up to the first zero, in any encoding */
} RvQrCode;

RvDocumentText *rv_document_text_new (void);
void rv_document_text_free (RvDocumentText *self);
void rv_document_text_add_page (RvDocumentText *self, const RvPageText *page);
int rv_document_text_get_n_pages (const RvDocumentText *self);
RvPageText rv_document_text_get_page (const RvDocumentText *self, int number);
int rv_document_text_get_turns (const RvDocumentText *self, int number);

void rv_document_text_add_code (RvDocumentText *self, RvPlace place, const char *content);
/* Of RvQrCode. */
const GArray *rv_document_text_get_codes (const RvDocumentText *self);

/* Whether an earlier release read it, which saw less of the pages. */
gboolean rv_document_text_is_outdated (const RvDocumentText *self);

/* These convert to and from the form that a project stores. */
GBytes *rv_document_text_save (const RvDocumentText *self);
RvDocumentText *rv_document_text_load (GBytes *bytes, GError **error);

void rv_page_text_clear (RvPageText *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvDocumentText, rv_document_text_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvPageText, rv_page_text_clear)

G_END_DECLS
