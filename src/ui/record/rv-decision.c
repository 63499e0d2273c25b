/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-decision.h"

#include "core/rv-json.h"
#include "ui/record/rv-record-pieces.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *id;
  const char *title;
  const char *icon;
  const char *style;
} Outcome;

/* The last stands in for any other. */
/* clang-format off */
static const Outcome outcomes[] = {
  { "corrected", N_("Corrected"), "document-edit-symbolic", "success" },
  { "confirmed", N_("Confirmed"), "object-select-symbolic", "success" },
  { "defect", N_("The document is wrong"), "dialog-error-symbolic", "error" },
  { "noted", N_("Noted"), "dialog-information-symbolic", NULL },
  { "unresolved", N_("Unresolved"), "dialog-warning-symbolic", "warning" },
};
/* clang-format on */

static const Outcome *
find_outcome (JsonObject *finding)
{
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS (outcomes) && !rv_piece_is (finding, "outcome", outcomes[i].id))
    i++;
  return &outcomes[i];
}

static void
add_finding (GtkWidget *column, JsonObject *finding)
{
  const Outcome *outcome = find_outcome (finding);
  JsonArray *changes = rv_json_array (finding, "changes");
  GtkWidget *body = rv_piece_add_bullet (column, outcome->icon, outcome->style);

  rv_piece_add_text (body, _(outcome->title), "heading");
  rv_piece_add_text (body, rv_json_string (finding, "message"), NULL);
  rv_piece_add_text (body, rv_json_string (finding, "reason"), "reason");
  for (guint i = 0; i < rv_json_length (changes); i++)
    rv_piece_add_change (body, rv_json_object_at (changes, i), FALSE);
}

void
rv_decision_add_to (GtkWidget *column, JsonObject *decision)
{
  JsonArray *findings = rv_json_array (decision, "findings");
  /* Translators: an action, such as Accept */
  g_autofree char *title =
      g_strdup_printf (_("Decision: %s"), rv_json_string (decision, "action_title"));

  rv_piece_add_text (column, title, "title-4");
  rv_piece_add_prose (column, rv_json_string (decision, "comment"), NULL);

  for (guint i = 0; i < rv_json_length (findings); i++)
    {
      gtk_box_append (GTK_BOX (column), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
      add_finding (column, rv_json_object_at (findings, i));
    }
}
