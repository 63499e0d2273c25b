/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-memory-words.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"

const char *
rv_memory_words_name_vendor (JsonObject *entry)
{
  const char *vendor = rv_json_string (entry, "vendor");

  return *vendor != '\0' ? vendor : _ ("All vendors");
}

char *
rv_memory_words_describe (JsonObject *entry)
{
  const char *label = rv_json_string (entry, "label");
  gboolean has_term = rv_json_string (entry, "term") != NULL;
  int page = (int) rv_json_int (entry, "page", 0);

  if (rv_json_boolean (entry, "overturned", FALSE))
    {
      if (label != NULL)
        return g_strdup_printf (_ ("Not by the label “%s”"), label);
      return g_strdup (has_term ? _ ("Not by its place in the closing sum")
                                : _ ("Cleared by a person"));
    }
  if (has_term)
    return g_strdup (_ ("By its place in the closing sum"));
  if (label != NULL && *rv_json_string (entry, "vendor") == '\0')
    return g_strdup_printf (_ ("By the label “%s”"), label);
  if (label != NULL)
    return g_strdup_printf (_ ("By the label “%s”, page %d"), label, page);
  return page != 0 ? g_strdup_printf (_ ("By its place on page %d"), page)
                   : g_strdup (_ ("Typed by a person"));
}
