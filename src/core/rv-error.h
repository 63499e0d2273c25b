/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define RV_ERROR (rv_error_quark ())

typedef enum
{
  RV_ERROR_INVALID, /* input that cannot be read or is out of range */
  RV_ERROR_NOT_FOUND,
  RV_ERROR_REFUSED, /* understood, but not allowed */
  RV_ERROR_STORAGE,
  RV_ERROR_BUDGET,   /* it is used up for now */
  RV_ERROR_PASSWORD, /* the file needs one, or another one */
} RvError;

GQuark rv_error_quark (void);

/* Sets @error. Always FALSE, so that a caller can return it. */
#define rv_fail(error, code, ...)                                                                  \
  (g_set_error (error, RV_ERROR, code, __VA_ARGS__), (gboolean) FALSE)

G_END_DECLS
