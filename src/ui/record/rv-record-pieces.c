/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-record-pieces.h"

#include "core/rv-json.h"
#include "core/rv-place.h"
#include "core/rv-text.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

/* In characters. Pango would hold up the window over a runaway reply; the download has it all. */
#define MAX_TEXT 20000
#define FOLDED_TEXT 300
#define LONG_TEXT 80
#define LEAST_LINE 16

#define BATCH_SIZE 30

typedef struct
{
  GtkWidget *column;
  GPtrArray *items;
  RvPieceAdder add;
  guint next;
} Series;

static void
add_styles (GtkWidget *widget, const char *style)
{
  g_auto (GStrv) classes = g_strsplit (style != NULL ? style : "", " ", -1);

  for (guint i = 0; classes[i] != NULL; i++)
    gtk_widget_add_css_class (widget, classes[i]);
}

GtkWidget *
rv_piece_column (int spacing)
{
  return gtk_box_new (GTK_ORIENTATION_VERTICAL, spacing);
}

GtkWidget *
rv_piece_add_text (GtkWidget *column, const char *text, const char *style)
{
  g_autofree char *shown = NULL;
  GtkWidget *label;

  if (rv_text_is_blank (text))
    return NULL;

  shown = g_strstrip (rv_text_shorten (text, MAX_TEXT));
  label = g_object_new (GTK_TYPE_LABEL, "label", shown, "xalign", 0.0F, "hexpand", TRUE, "wrap",
                        TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);

  /* GTK lays a label out at its least width too, which takes long at a letter a line. */
  if (strlen (shown) > LONG_TEXT)
    gtk_label_set_width_chars (GTK_LABEL (label), LEAST_LINE);
  add_styles (label, style);
  gtk_box_append (GTK_BOX (column), label);
  return label;
}

static void
unfold (GtkWidget *button, GtkLabel *label)
{
  gtk_label_set_text (label, g_object_get_data (G_OBJECT (button), "text"));
  gtk_widget_grab_focus (GTK_WIDGET (label));
  gtk_label_select_region (label, 0, 0);
  gtk_widget_set_visible (button, FALSE);
}

GtkWidget *
rv_piece_add_prose (GtkWidget *column, const char *text, const char *style)
{
  GtkWidget *label = rv_piece_add_text (column, text, style);

  if (label != NULL)
    gtk_label_set_selectable (GTK_LABEL (label), TRUE);
  return label;
}

void
rv_piece_add_folded_prose (GtkWidget *column, const char *text, const char *style)
{
  gboolean folds = text != NULL && g_utf8_strlen (text, -1) > 2L * FOLDED_TEXT;
  g_autofree char *start = folds ? rv_text_shorten (text, FOLDED_TEXT) : NULL;
  GtkWidget *label = rv_piece_add_prose (column, folds ? start : text, style);
  GtkWidget *button;

  if (label == NULL || !folds)
    return;

  button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show More"), "has-frame", FALSE, "halign",
                         GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (button, "small");
  g_object_set_data_full (G_OBJECT (button), "text", g_strstrip (rv_text_shorten (text, MAX_TEXT)),
                          g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (unfold), label);
  gtk_box_append (GTK_BOX (column), button);
}

/* The words beside an icon always say what it does. */
static GtkWidget *
icon_new (const char *name, GtkAlign alignment)
{
  return g_object_new (GTK_TYPE_IMAGE, "icon-name", name, "valign", alignment, "accessible-role",
                       GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

GtkWidget *
rv_piece_add_bullet (GtkWidget *column, const char *icon, const char *style)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *image = icon_new (icon, GTK_ALIGN_START);
  GtkWidget *body = rv_piece_column (3);

  add_styles (image, style);
  gtk_widget_set_margin_top (image, 1);
  gtk_widget_set_hexpand (body, TRUE);
  gtk_box_append (GTK_BOX (row), image);
  gtk_box_append (GTK_BOX (row), body);
  gtk_box_append (GTK_BOX (column), row);
  return body;
}

static void
add_time (GtkWidget *row, const char *iso)
{
  g_autoptr (GDateTime) utc = iso != NULL ? g_date_time_new_from_iso8601 (iso, NULL) : NULL;
  g_autoptr (GDateTime) time = utc != NULL ? g_date_time_to_local (utc) : NULL;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *text = NULL;
  g_autofree char *full = NULL;
  GtkWidget *label;

  if (time == NULL)
    return;

  if (g_date_time_get_year (time) != g_date_time_get_year (now))
    /* Translators: a date and time in an earlier year, for g_date_time_format() */
    text = g_date_time_format (time, _ ("%-d %b %Y, %H:%M"));
  else
    /* Translators: a date and time in this year, for g_date_time_format() */
    text = g_date_time_format (time, _ ("%-d %b, %H:%M"));

  full = g_date_time_format (time, "%c");
  label = g_object_new (GTK_TYPE_LABEL, "label", text, "tooltip-text", full, "valign",
                        GTK_ALIGN_CENTER, NULL);
  add_styles (label, "caption dim-label numeric");
  gtk_box_append (GTK_BOX (row), label);
}

void
rv_piece_add_headline (GtkWidget *column, const char *title, const char *style, const char *time)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  rv_piece_add_text (row, title, style);
  add_time (row, time);
  gtk_box_append (GTK_BOX (column), row);
}

void
rv_piece_add_fact (GtkWidget *column, GtkSizeGroup *names, const char *name, const char *value)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0F, "yalign", 0.0F, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_size_group_add_widget (names, label);
  gtk_box_append (GTK_BOX (row), label);
  rv_piece_add_text (row, value, NULL);
  gtk_box_append (GTK_BOX (column), row);
}

char *
rv_piece_describe_tokens (gint64 input_tokens, gint64 output_tokens)
{
  /* Translators: the numbers of tokens that a model read and wrote */
  return g_strdup_printf (_ ("%'d in, %'d out"), (int) input_tokens, (int) output_tokens);
}

static char *
describe_values (JsonObject *change)
{
  g_autofree char *before = rv_change_format (change, "old");
  g_autofree char *after = rv_change_format (change, "new");

  if (rv_piece_is (change, "operation", "insert_row"))
    return g_strdup_printf (_ ("Row added: %s"), after != NULL ? after : "");
  if (rv_piece_is (change, "operation", "delete_row"))
    return g_strdup_printf (_ ("Row deleted: %s"), before != NULL ? before : "");
  if (rv_piece_is (change, "operation", "confirm"))
    return g_strdup_printf (_ ("%s, unchanged"), rv_text_is_blank (after) ? _ ("Empty") : after);

  /* Translators: a value before and after a change */
  return g_strdup_printf (_ ("%s → %s"), rv_text_is_blank (before) ? _ ("Empty") : before,
                          rv_text_is_blank (after) ? _ ("Empty") : after);
}

static char *
describe_evidence (JsonObject *evidence)
{
  const char *label = rv_json_string (evidence, "label");
  int page = rv_place_read (evidence).page;

  if (page == 0)
    return NULL;
  if (label == NULL)
    return g_strdup_printf (_ ("Page %d"), page);
  return g_strdup_printf (_ ("Page %d, at “%s”"), page, label);
}

static GtkWidget *
wrap_in_link (GtkWidget *body, int document, RvPlace place, const char *name)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "child", row, "tooltip-text", _ ("Show on the Page"), NULL);

  gtk_box_append (GTK_BOX (row), body);
  gtk_box_append (GTK_BOX (row), icon_new ("find-location-symbolic", GTK_ALIGN_CENTER));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(iidddd)", document, place.page,
                                    place.box.left, place.box.top, place.box.right,
                                    place.box.bottom);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "record.show-place");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return button;
}

void
rv_piece_add_change (GtkWidget *column, JsonObject *change, gboolean as_sentence)
{
  JsonObject *evidence = rv_json_object (change, "evidence");
  g_autofree char *sentence = rv_change_format (change, "sentence");
  const char *doubt =
      rv_json_boolean (change, "proven", TRUE) ? NULL : _ ("Not proven by the page");
  g_autofree char *where = describe_evidence (evidence);
  g_autofree char *values = describe_values (change);
  GtkWidget *body = rv_piece_column (1);

  if (as_sentence ||
      (rv_json_string (change, "old") == NULL && rv_json_string (change, "new") == NULL))
    rv_piece_add_text (body, sentence, NULL);
  else
    {
      rv_piece_add_text (body, rv_json_string (change, "title"), "caption");
      rv_piece_add_text (body, values, "heading numeric");
    }

  rv_piece_add_text (body, where, "caption dim-label");
  rv_piece_add_text (body, doubt, "caption-heading warning");

  if (where != NULL)
    body = wrap_in_link (body, (int) rv_json_int (change, "document", 1), rv_place_read (evidence),
                         sentence);
  if (where != NULL && doubt != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (body), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    doubt, -1);
  gtk_widget_add_css_class (body, "change");
  gtk_box_append (GTK_BOX (column), body);
}

void
rv_piece_add_quote (GtkWidget *column, const RvQuote *quote)
{
  g_autofree char *words = g_strdup_printf (_ ("“%s”"), quote->words);
  g_autofree char *where =
      quote->place.page != 0 ? g_strdup_printf (_ ("Page %d"), quote->place.page) : NULL;
  GtkWidget *body = rv_piece_column (1);

  rv_piece_add_text (body, words, NULL);
  rv_piece_add_text (body, where, "caption dim-label");
  body = wrap_in_link (body, quote->document, quote->place, words);
  gtk_widget_add_css_class (body, "change");
  gtk_box_append (GTK_BOX (column), body);
}

void
rv_piece_add_status (GtkWidget *column, RvPieceStatus status, const char *caption,
                     const char *action, const char *target)
{
  g_autofree char *name = g_strdup_printf (_ ("%s: %s"), caption, status.title);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *icon = icon_new (status.icon, GTK_ALIGN_CENTER);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", row, NULL);

  add_styles (icon, status.style);
  gtk_box_append (GTK_BOX (row), icon);
  rv_piece_add_text (row, name, NULL);
  gtk_box_append (GTK_BOX (row), icon_new ("go-next-symbolic", GTK_ALIGN_CENTER));

  gtk_widget_add_css_class (button, "change");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_box_append (GTK_BOX (column), button);
}

static void
series_free (gpointer data, GClosure *closure)
{
  g_ptr_array_unref (((Series *) data)->items);
  g_free (data);
}

static void
add_batch (GtkButton *button, Series *series)
{
  guint length = series->items->len;
  g_autofree char *label = NULL;

  for (int i = 0; i < BATCH_SIZE && series->next < length; i++)
    series->next = series->add (series->column, series->items, series->next);

  /* Translators: how many findings or actions are not shown yet */
  label = g_strdup_printf (_ ("Show More (%u)"), length - series->next);
  gtk_button_set_label (button, label);
  gtk_widget_set_visible (GTK_WIDGET (button), series->next < length);
}

void
rv_piece_add_series (GtkWidget *column, GPtrArray *items, RvPieceAdder add)
{
  GtkWidget *button;
  Series *series;

  if (items->len == 0)
    return;

  series = g_new (Series, 1);
  *series = (Series){ rv_piece_column (gtk_box_get_spacing (GTK_BOX (column))),
                      g_ptr_array_ref (items), add };
  button = g_object_new (GTK_TYPE_BUTTON, "halign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_data (button, "clicked", G_CALLBACK (add_batch), series, series_free, 0);
  gtk_box_append (GTK_BOX (column), series->column);
  gtk_box_append (GTK_BOX (column), button);
  add_batch (GTK_BUTTON (button), series);
}

void
rv_piece_add_run_link (GtkWidget *column, gint64 run)
{
  GtkWidget *button = gtk_button_new_with_label (_ ("Open Agent Run"));

  add_styles (button, "flat run-link");
  gtk_widget_set_halign (button, GTK_ALIGN_START);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "x", run);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "record.show-run");
  gtk_box_append (GTK_BOX (column), button);
}

char *
rv_piece_name_author (JsonObject *entry)
{
  const char *author = rv_json_string (entry, "author");

  if (author == NULL || !rv_piece_is (entry, "source", "agent"))
    return g_strdup (author);

  /* Translators: a step, as in "Invoice check (agent)" */
  return g_strdup_printf (_ ("%s (agent)"), author);
}

gboolean
rv_piece_is (JsonObject *entry, const char *member, const char *value)
{
  return g_strcmp0 (rv_json_string (entry, member), value) == 0;
}
