/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-value-note.h"

#include "ui/rv-spelling.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

struct _RvValueNote
{
  GtkGrid parent_instance;

  GtkWidget *headline;
  GtkWidget *proof;
  GtkWidget *source;
  GtkWidget *reason;
  GtkWidget *revert;
};

G_DEFINE_FINAL_TYPE (RvValueNote, rv_value_note, GTK_TYPE_GRID)

static void
rv_value_note_class_init (RvValueNoteClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "note");
}

static void
rv_value_note_init (RvValueNote *self)
{
  GtkWidget *line = g_object_new (GTK_TYPE_BOX, "spacing", 6, "hexpand", TRUE, NULL);

  self->headline = rv_wrapping_label_new (NULL, "caption-heading");
  self->proof = rv_ellipsizing_label_new (NULL, "tag");
  self->source = rv_wrapping_label_new (NULL, "caption dim-label");
  self->reason = rv_wrapping_label_new (NULL, "caption");
  self->revert = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Revert"), "valign", GTK_ALIGN_START,
                               "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class (self->revert, "small");
  gtk_widget_set_valign (self->proof, GTK_ALIGN_CENTER);

  gtk_box_append (GTK_BOX (line), self->headline);
  gtk_box_append (GTK_BOX (line), self->proof);
  gtk_grid_attach (GTK_GRID (self), line, 0, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (self), self->revert, 1, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (self), self->reason, 0, 1, 2, 1);
  gtk_grid_attach (GTK_GRID (self), self->source, 0, 2, 2, 1);
}

static gboolean
is_added_by_agent (const RvSlot *slot)
{
  return slot->row != NULL && slot->row->source == RV_SOURCE_AGENT;
}

/* One cell speaks for a row that an agent added. */
static gboolean
has_agent_work (const RvSlot *slot)
{
  if (!is_added_by_agent (slot))
    return slot->value->source == RV_SOURCE_AGENT;

  for (guint i = 0; i < slot->row->cells->len; i++)
    if (((RvValue *) slot->row->cells->pdata[i])->source == RV_SOURCE_AGENT)
      return i == slot->field->index;
  return FALSE;
}

static const RvFinding *
find_finding (const RvSnapshot *snapshot, const RvSlot *slot)
{
  g_autofree char *name = rv_slot_name (slot);

  return rv_snapshot_find_finding (snapshot, slot->document->number, name);
}

gboolean
rv_value_note_is_due (const RvSnapshot *snapshot, const RvSlot *slot)
{
  return has_agent_work (slot) || find_finding (snapshot, slot) != NULL;
}

static void
offer_revert (RvValueNote *self, const RvSnapshot *snapshot, const char *action, GVariant *target)
{
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->revert), NULL);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (self->revert), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->revert), action);
  gtk_widget_set_visible (self->revert, rv_snapshot_is_editable (snapshot));
}

static char *
describe_work (const RvSlot *slot)
{
  const RvValue *value = slot->value;
  g_autofree char *title = rv_slot_title (slot);
  g_autofree char *original = rv_spell_text (slot->field->type, value->original);

  if (is_added_by_agent (slot))
    return g_strdup (_ ("Row added"));
  if (value->confirmed)
    return slot->row != NULL ? g_strdup_printf (_ ("%s confirmed"), title)
                             : g_strdup (C_ ("value", "Confirmed"));
  if (value->original == NULL)
    return slot->row != NULL ? g_strdup_printf (_ ("%s was empty"), title)
                             : g_strdup (_ ("Was empty"));
  /* Translators: a cell of a table, and its value before the agent changed it */
  return slot->row != NULL ? g_strdup_printf (_ ("%s was %s"), title, original)
                           /* Translators: the value of a field before the agent changed it */
                           : g_strdup_printf (_ ("Was %s"), original);
}

static gboolean
is_proven (const RvSlot *slot)
{
  for (guint i = 0; is_added_by_agent (slot) && i < slot->row->cells->len; i++)
    if (((RvValue *) slot->row->cells->pdata[i])->unproven)
      return FALSE;
  return !slot->value->unproven;
}

static void
show_work (RvValueNote *self, const RvSnapshot *snapshot, const RvSlot *slot)
{
  g_autofree char *name = rv_slot_name (slot);
  g_autofree char *headline = describe_work (slot);
  g_autofree char *source = rv_describe_author (RV_SOURCE_AGENT, slot->value->author);
  gboolean proven = is_proven (slot);

  rv_label_show_text (self->headline, headline);
  rv_label_show_text (self->proof, proven ? _ ("Proven") : _ ("Not proven"));
  rv_widget_set_class (self->proof, "success", proven);
  rv_widget_set_class (self->proof, "warning", !proven);
  rv_label_show_text (self->reason, slot->value->reason);
  rv_label_show_text (self->source, source);

  offer_revert (self, snapshot, "desk.revert", g_variant_new_string (name));
  if (slot->value->confirmed)
    gtk_widget_set_visible (self->revert, FALSE);
}

static void
show_finding (RvValueNote *self, const RvFinding *finding)
{
  gboolean is_defect = finding->outcome == RV_FINDING_DEFECT;

  rv_label_show_text (self->headline, is_defect ? _ ("The agent found the document wrong")
                                                : _ ("The agent’s finding"));
  rv_label_show_text (self->proof, NULL);
  rv_label_show_text (self->reason, finding->reason);
  rv_label_show_text (self->source, NULL);
  gtk_widget_set_visible (self->revert, FALSE);
}

void
rv_value_note_show (RvValueNote *self, const RvSnapshot *snapshot, const RvSlot *slot)
{
  const RvFinding *finding = find_finding (snapshot, slot);

  if (has_agent_work (slot))
    show_work (self, snapshot, slot);
  else if (finding != NULL)
    show_finding (self, finding);
  gtk_widget_set_visible (GTK_WIDGET (self), has_agent_work (slot) || finding != NULL);
}

void
rv_value_note_show_removed (RvValueNote *self, const RvSnapshot *snapshot,
                            const RvDocument *document, guint index)
{
  g_autofree char *text = rv_row_describe (document->removed->pdata[index]);

  rv_label_show_text (self->headline, _ ("The agent deleted a row"));
  rv_label_show_text (self->proof, NULL);
  rv_label_show_text (self->reason, text);
  rv_label_show_text (self->source, NULL);
  offer_revert (self, snapshot, "desk.restore-row", g_variant_new_uint32 (index));
}
