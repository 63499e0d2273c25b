/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/extractors/rv-extractor-result.h"

G_BEGIN_DECLS

/* Readers of other extractors' JSON. Each returns NULL and no error if @root has another shape. */
typedef RvExtractorResult *(*RvExtractorFunc) (JsonObject *root, GError **error);

RvExtractorResult *rv_azure_read (JsonObject *root, GError **error);
RvExtractorResult *rv_document_ai_read (JsonObject *root, GError **error);
RvExtractorResult *rv_invoice2data_read (JsonObject *root, GError **error);
RvExtractorResult *rv_textract_read (JsonObject *root, GError **error);

/* Joins the list of answers in which Textract returns a long result. Returns NULL if @list is
 * something else. */
JsonObject *rv_textract_join (JsonArray *list);

/* Helpers for the readers. Members are found as by rv_json_find(), since each SDK spells their
 * names differently. */
JsonObject *rv_extractor_get_object (JsonObject *object, const char *name);
JsonArray *rv_extractor_get_array (JsonObject *object, const char *name);
const char *rv_extractor_get_string (JsonObject *object, const char *name);

/* Also accepts a string, which is how Protocol Buffers write integers in JSON. */
double rv_extractor_get_number (JsonObject *object, const char *name, double fallback);

/* Returns a confidence from 0 to 1, for a format whose scale ends at @full. A missing confidence
 * means 1, as in our own files, and an invalid one means 0. */
double rv_extractor_get_confidence (JsonObject *object, double full);

/* Returns the box around @polygon on a page of the given size. The polygon is a flat list of x and
 * y in turn, or a list of points. Without a polygon the place has page 0. */
RvPlace rv_extractor_read_polygon (JsonArray *polygon, double page, double width, double height);
RvPlace rv_extractor_make_place (double page, RvBox box);

/* These set @error and return NULL. */
RvExtractorResult *rv_extractor_refuse_several (guint n_documents, GError **error);
RvExtractorResult *rv_extractor_refuse_unfinished (const RvVocabulary *vocabulary,
                                                   const char *status, GError **error);
RvExtractorResult *rv_extractor_refuse_part (const RvVocabulary *vocabulary, GError **error);
RvExtractorResult *rv_extractor_refuse_text_only (const RvVocabulary *vocabulary,
                                                  const char *advice, GError **error);

G_END_DECLS
