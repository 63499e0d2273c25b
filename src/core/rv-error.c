/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-error.h"

GQuark
rv_error_quark (void)
{
  return g_quark_from_static_string ("rv-error-quark");
}
