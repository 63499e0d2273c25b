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

/* One answer made of a list of those that a long result comes in. NULL if @list is no such list. */
JsonObject *rv_textract_join (JsonArray *list);

/* What they share. Members are found as rv_json_find() does, since each SDK respells them. */
JsonObject *rv_extractor_get_object (JsonObject *object, const char *name);
JsonArray *rv_extractor_get_array (JsonObject *object, const char *name);
const char *rv_extractor_get_string (JsonObject *object, const char *name);

/* Also from a string, as which Protocol Buffers write their integers. */
double rv_extractor_get_number (JsonObject *object, const char *name, double fallback);

/* From 0 to 1, where the format goes up to @full. None means 1, as in our own files, but one that
 * makes no sense means 0. */
double rv_extractor_get_confidence (JsonObject *object, double full);

/* Around a polygon, which is a list of x and y in turn or of points that have them, on a page of
 * the given size. Nowhere if there is none. */
RvPlace rv_extractor_read_polygon (JsonArray *polygon, double page, double width, double height);
RvPlace rv_extractor_make_place (double page, RvBox box);

/* These set @error and return NULL. */
RvExtractorResult *rv_extractor_refuse_several (guint n_documents, GError **error);
RvExtractorResult *rv_extractor_refuse_unfinished (const RvVocabulary *vocabulary,
                                                   const char *status, GError **error);
RvExtractorResult *rv_extractor_refuse_part (const RvVocabulary *vocabulary, GError **error);
RvExtractorResult *rv_extractor_refuse_text_only (const RvVocabulary *vocabulary,
                                                  const char *remedy, GError **error);

G_END_DECLS
