/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Each enumeration is in the order of the choices of its setting. */
typedef enum
{
  RV_EXPORT_JSON,
  RV_EXPORT_JSON_LINES,
  RV_EXPORT_CSV,
} RvExportFormat;

typedef enum
{
  RV_SEPARATOR_COMMA,
  RV_SEPARATOR_SEMICOLON,
  RV_SEPARATOR_TAB,
} RvSeparator;

/* All zeros is JSON. */
typedef struct
{
  RvExportFormat format;
  gboolean line_items; /* a row of CSV for each, instead of one for each document */
  RvSeparator separator;
  gboolean decimal_comma;
} RvExportStyle;

/* From the settings of an Export step, which have been checked. What is missing is the default. */
RvExportStyle rv_export_style_read (JsonObject *settings);

const char *rv_export_format_get_suffix (RvExportFormat format);
const char *rv_export_format_get_media_type (RvExportFormat format);

/* All exported transactions. A file appears whole or not at all. */
char *rv_export_write_all (RvProject *project, RvExportStyle style, GError **error);
gboolean rv_export_save_all (RvProject *project, RvExportStyle style, GFile *file, GError **error);

/* As JSON, this is an object, where the above is an array of them. */
char *rv_export_write_one (RvProject *project, const RvTransaction *transaction,
                           RvExportStyle style, GError **error);

G_END_DECLS
