/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-wording.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"
#include "ui/rv-spelling.h"

const char *
rv_issue_kind_get_icon (RvIssueKind kind)
{
  static const char *const icons[] = { "dialog-error-symbolic", "dialog-warning-symbolic",
                                       "dialog-question-symbolic" };

  return icons[kind];
}

const char *
rv_issue_kind_get_title (RvIssueKind kind)
{
  /* clang-format off */
  static const char *const titles[] = { N_("Error"), N_("Warning"), N_("Low confidence") };
  /* clang-format on */

  return _ (titles[kind]);
}

char *
rv_describe_author (RvSource source, const char *author)
{
  /* Translators: the title of a workflow step */
  return source == RV_SOURCE_AGENT ? g_strdup_printf (_ ("%s (agent)"), author) : g_strdup (author);
}

char *
rv_summary_format_name (const RvSummary *summary)
{
  if (summary->reference == NULL)
    return g_strdup (summary->title);

  /* Translators: a vendor and an invoice number */
  return g_strdup_printf (C_ ("name", "%s, %s"), summary->title, summary->reference);
}

char *
rv_summary_format_amount (const RvSummary *summary)
{
  g_autofree char *amount = rv_spell (RV_TYPE_AMOUNT, summary->amount);

  return amount != NULL ? g_strjoin (" ", amount, summary->currency, NULL) : g_strdup ("");
}

char *
rv_change_format (JsonObject *change, const char *member)
{
  g_autoptr (RvMessage) sentence = NULL;
  RvType type = rv_type_read (change);

  if (!g_str_equal (member, "sentence"))
    return rv_spell (type == RV_TYPE_KIND ? RV_TYPE_TEXT : type, rv_json_string (change, member));

  sentence = rv_message_read (change, member);
  return rv_spell_message (sentence);
}
