/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The invoices in $REVIEWER_CORPUS, and the errors that are planted in them. */

#include "core/rv-json.h"
#include "core/rv-normalize.h"
#include "core/rv-template.h"
#include "core/rv-text.h"
#include "evaluation/rv-planting.h"
#include "evaluation/rv-truth.h"
#include "exchange/rv-extraction.h"

typedef struct
{
  char *name;
  GBytes *pdf;
  JsonObject *truth;
} Sample;

/* The kinds of error before this one are those in a header field. */
#define N_HEADER_PLANTS RV_PLANT_CELL_DIGIT

static inline void
sample_free (gpointer data)
{
  Sample *self = data;

  g_free (self->name);
  g_bytes_unref (self->pdf);
  json_object_unref (self->truth);
  g_free (self);
}

static inline GBytes *
load (const char *dir, const char *name, const char *suffix)
{
  g_autofree char *base = g_strconcat (name, suffix, NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (dir, base, NULL);
  g_autoptr (GError) error = NULL;
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, &error);

  g_assert_no_error (error);
  return bytes;
}

static inline void
drop_unprinted (JsonObject *truth)
{
  JsonObject *fields = rv_json_object (truth, "fields");
  JsonArray *rows = rv_json_array (rv_json_object (truth, "tables"), "line_items");
  g_auto (GStrv) names = rv_json_strings (truth, "not_on_page");
  g_auto (GStrv) cells = rv_json_strings (truth, "cells_not_on_page");

  for (guint i = 0; names[i] != NULL; i++)
    json_object_remove_member (fields, names[i]);
  for (guint i = 0; cells[i] != NULL; i++)
    json_object_remove_member (
        rv_json_object_at (rows, g_ascii_strtoull (strchr (cells[i], '[') + 1, NULL, 10) - 1),
        strchr (cells[i], '.') + 1);

  /* Some samples have a made-up IBAN, which is a true defect and not what is measured here. */
  if (rv_json_string (fields, "iban") != NULL &&
      !rv_iban_is_valid (rv_json_string (fields, "iban")))
    json_object_remove_member (fields, "iban");

  /* Some have the vendor's name for the buyer in their data, and another firm on the page. */
  if (g_strcmp0 (rv_json_string (fields, "buyer_name"), rv_json_string (fields, "vendor_name")) ==
      0)
    json_object_remove_member (fields, "buyer_name");
}

static inline int
compare_samples (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(Sample *const *) a)->name, (*(Sample *const *) b)->name);
}

/* NULL after marking the test as skipped. */
static inline GPtrArray *
load_folder (const char *folder, gboolean only_printed)
{
  const char *corpus = g_getenv ("REVIEWER_CORPUS");
  g_autofree char *path = corpus != NULL ? g_build_filename (corpus, folder, NULL) : NULL;
  g_autoptr (GDir) dir = path != NULL ? g_dir_open (path, 0, NULL) : NULL;
  GPtrArray *samples;
  const char *name;

  if (dir == NULL)
    {
      g_test_skip ("REVIEWER_CORPUS names no corpus");
      return NULL;
    }

  samples = g_ptr_array_new_with_free_func (sample_free);
  while ((name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, ".truth.json"))
      {
        Sample *sample = g_new0 (Sample, 1);
        g_autoptr (GBytes) truth = load (path, name, "");

        sample->name = g_strndup (name, strlen (name) - strlen (".truth.json"));
        sample->pdf = load (path, sample->name, ".pdf");
        sample->truth = rv_json_parse_object (g_bytes_get_data (truth, NULL),
                                              (gssize) g_bytes_get_size (truth), NULL);
        if (only_printed)
          drop_unprinted (sample->truth);
        g_ptr_array_add (samples, sample);
      }

  g_assert_cmpuint (samples->len, >, 0);
  g_ptr_array_sort (samples, compare_samples);
  return samples;
}

static inline GPtrArray *
load_samples (void)
{
  return load_folder ("invoices", TRUE);
}

static inline gboolean
are_alike (const char *a, const char *b)
{
  g_autofree char *left = rv_text_fold (a != NULL ? a : "", RV_FOLD_SPACE);
  g_autofree char *right = rv_text_fold (b != NULL ? b : "", RV_FOLD_SPACE);
  g_autofree char *left_number = rv_normalize_number (RV_TYPE_NUMBER, left);
  g_autofree char *right_number = rv_normalize_number (RV_TYPE_NUMBER, right);

  return g_str_equal (left, right) || (strchr (left, '.') != NULL && left_number != NULL &&
                                       g_strcmp0 (left_number, right_number) == 0);
}

/* An extraction of @sample with that one error, or NULL if it has no room for it. The nullable
 * @field gets the name of the value that is wrong. */
static inline JsonObject *
plant_error (const Sample *sample, RvPlant plant, GRand *dice, char **field)
{
  g_autofree char *json = rv_json_print_object (sample->truth, FALSE);
  g_autoptr (GBytes) bytes = g_bytes_new (json, strlen (json));
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  g_autoptr (GError) error = NULL;
  g_autoptr (RvTruth) truth = rv_truth_read (bytes, config, &error);
  g_autoptr (RvDocument) spoilt = NULL;
  g_autoptr (JsonObject) differences = NULL;
  g_autoptr (GList) names = NULL;

  g_assert_no_error (error);
  spoilt = rv_plant_apply (plant, truth->document, NULL, dice);
  if (spoilt == NULL)
    return NULL;

  differences = rv_truth_compare (truth, spoilt);
  names = json_object_get_members (differences);
  g_assert_cmpuint (g_list_length (names), ==, 1);
  if (field != NULL)
    *field = g_strdup (names->data);
  return rv_extraction_write (spoilt);
}
