/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The left half of the desk: the document's pages, its class, the pages of its duplicate, and what
 * the user does on the pages. */

#include "ui/desk/rv-desk-private.h"

#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

/* In a narrower pane, two pages side by side could not be read. */
#define ROOM_FOR_TWO 800

/* Marks the places of the values and then those of the fixes. The values come first, so that the
 * index of a value's mark is its index in @slots. */
void
rv_desk_mark_places (RvDesk *self)
{
  g_autofree RvPlace *places = g_new (RvPlace, self->slots->len + RV_MAX_FIXES);
  guint n_places = 0;

  for (guint i = 0; i < self->slots->len; i++)
    places[n_places++] = rv_value_get_place (g_array_index (self->slots, RvSlot, i).value);
  for (guint i = 0; self->fixes != NULL && i < self->fixes->len; i++)
    if (((RvFix *) self->fixes->pdata[i])->change.document == self->document->number)
      places[n_places++] = ((RvFix *) self->fixes->pdata[i])->place;
  rv_page_view_set_marks (self->pages, places, n_places);
}

static void
show_original (RvPageView *view, const RvOriginal *original)
{
  if (original->error != NULL)
    rv_page_view_set_error (view, original->error);
  else
    rv_page_view_set_pdf (view, original->pdf);
}

void
rv_desk_arrange_duplicate (RvDesk *self)
{
  GtkWidget *pair = gtk_widget_get_parent (self->duplicate);

  gtk_orientable_set_orientation (GTK_ORIENTABLE (pair), gtk_widget_get_width (pair) < ROOM_FOR_TWO
                                                             ? GTK_ORIENTATION_VERTICAL
                                                             : GTK_ORIENTATION_HORIZONTAL);
}

void
rv_desk_light_duplicate (RvDesk *self, const RvSlot *slot)
{
  RvDocument *duplicate =
      g_array_index (self->snapshot->duplicates, RvDuplicate, slot->document->number - 1).document;
  g_autofree char *name = rv_slot_name (slot);
  RvSlot same;

  rv_page_view_light (self->duplicate_pages,
                      duplicate != NULL && rv_document_find_slot (duplicate, name, &same, NULL)
                          ? rv_value_get_place (same.value)
                          : (RvPlace){ 0 });
}

static void
show_duplicate (RvDesk *self)
{
  const RvDuplicate *duplicate =
      &g_array_index (self->snapshot->duplicates, RvDuplicate, self->document->number - 1);
  g_autofree char *title = NULL;

  gtk_widget_set_visible (self->duplicate_button, duplicate->document != NULL);
  gtk_widget_set_visible (self->duplicate, duplicate->document != NULL &&
                                               gtk_toggle_button_get_active (
                                                   GTK_TOGGLE_BUTTON (self->duplicate_button)));
  rv_widget_set_class (gtk_widget_get_parent (self->duplicate), "pair",
                       gtk_widget_get_visible (self->duplicate));
  rv_desk_arrange_duplicate (self);
  show_original (self->duplicate_pages, &duplicate->original);
  if (duplicate->document == NULL)
    return;

  /* Translators: a state such as "Exported", and a file name */
  title =
      g_strdup_printf (_ ("Earlier: %s · %s"), rv_state_get_title (duplicate->transaction->state),
                       duplicate->document->file_name);
  gtk_label_set_text (self->duplicate_label, title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->duplicate_label), title);
}

static void
on_duplicate_toggled (RvDesk *self)
{
  if (self->snapshot != NULL)
    show_duplicate (self);
}

static void
fill_class_menu (GtkMenuButton *button, gpointer user_data)
{
  RvDesk *self = user_data;
  GPtrArray *classes = self->snapshot->transaction->config->classes;
  g_autoptr (GMenu) section = g_menu_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < classes->len; i++)
    {
      const RvClass *klass = classes->pdata[i];
      g_autoptr (GString) title = g_string_new (klass->title);
      g_autoptr (GMenuItem) item = NULL;

      g_string_replace (title, "_", "__", 0);
      item = g_menu_item_new (title->str, NULL);
      g_menu_item_set_action_and_target (item, "desk.set-class", "s", klass->name);
      if (klass != self->document->klass)
        g_menu_append_item (section, item);
    }
  g_menu_append_section (menu, _ ("Change the Class To"), G_MENU_MODEL (section));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
list_documents (RvDesk *self)
{
  GPtrArray *documents = self->snapshot->transaction->documents;
  GListModel *listed = gtk_drop_down_get_model (self->documents);
  gboolean is_same = listed != NULL && g_list_model_get_n_items (listed) == documents->len;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < documents->len; i++)
    {
      const RvDocument *document = documents->pdata[i];

      gtk_string_list_take (names, g_strdup_printf ("%u/%u · %s · %s", i + 1, documents->len,
                                                    document->klass->title, document->file_name));
      is_same = is_same && g_str_equal (gtk_string_list_get_string (names, i),
                                        gtk_string_list_get_string (GTK_STRING_LIST (listed), i));
    }

  if (!is_same && documents->len > 1)
    gtk_drop_down_set_model (self->documents, G_LIST_MODEL (names));
  if (documents->len > 1)
    gtk_drop_down_set_selected (self->documents, self->document->number - 1);
  gtk_widget_set_visible (GTK_WIDGET (self->documents), documents->len > 1);
  rv_label_show_text (self->file_label, documents->len > 1 ? NULL : self->document->file_name);
}

void
rv_desk_show_pages (RvDesk *self)
{
  list_documents (self);
  gtk_menu_button_set_label (self->class_button, self->document->klass->title);
  gtk_widget_set_visible (GTK_WIDGET (self->class_button),
                          self->snapshot->transaction->config->classes->len > 1);
  gtk_widget_set_sensitive (GTK_WIDGET (self->class_button),
                            rv_snapshot_is_editable (self->snapshot));

  show_original (self->pages, &g_array_index (self->snapshot->originals, RvOriginal,
                                              self->document->number - 1));
  rv_desk_mark_places (self);
  show_duplicate (self);
  rv_find_bar_set_document (self->find_bar, self->document->number);
}

static void
on_page_boxed (RvDesk *self, const RvPlace *place)
{
  const char *name = self->entry != NULL ? rv_value_entry_get_name (self->entry) : NULL;

  if (name != NULL && rv_snapshot_is_editable (self->snapshot))
    rv_desk_apply (self,
                   &(RvChange){ RV_CHANGE_PICK, self->document->number, name, .place = *place },
                   RV_NEXT_FOCUS_VALUE, name);
}

static void
on_page_clicked (RvDesk *self, int page, double x, double y, int mark)
{
  if (self->slots != NULL && mark >= 0 && (guint) mark < self->slots->len)
    rv_desk_go_to_slot (self, &g_array_index (self->slots, RvSlot, mark), TRUE);
  else
    on_page_boxed (self, &(RvPlace){ page, { x, y, x, y } });
}

static void
on_preloaded (RvDesk *self, const RvSnapshot *snapshot)
{
  GPtrArray *issues = snapshot->transaction->issues;
  int first = issues->len > 0 ? MAX (((RvIssue *) issues->pdata[0])->document, 1) : 1;
  GBytes *pdf = g_array_index (snapshot->originals, RvOriginal, first - 1).pdf;

  if (pdf != NULL)
    rv_page_view_preload (self->pages, pdf);
}

/* The focus returns to the value that had it. The match stays lit, so that it can be clicked. */
static void
on_find_closed (RvDesk *self)
{
  RvPlace lit = rv_page_view_get_lit (self->pages);

  if (self->entry == NULL || !gtk_widget_grab_focus (GTK_WIDGET (self->entry)))
    rv_desk_start (self);
  if (lit.page != 0)
    rv_page_view_light (self->pages, lit);
}

void
rv_desk_connect_pages (RvDesk *self)
{
  gtk_menu_button_set_create_popup_func (self->class_button, fill_class_menu, self, NULL);
  rv_form_set_pages (self->form, self->pages);
  rv_find_bar_connect (self->find_bar, self->workspace, self->pages);
  g_signal_connect_swapped (self->find_bar, "closed", G_CALLBACK (on_find_closed), self);
  g_signal_connect_swapped (self->duplicate_button, "toggled", G_CALLBACK (on_duplicate_toggled),
                            self);
  g_signal_connect_swapped (self->pages, "clicked", G_CALLBACK (on_page_clicked), self);
  g_signal_connect_swapped (self->pages, "boxed", G_CALLBACK (on_page_boxed), self);
  g_signal_connect_object (rv_workspace_get_lookups (self->workspace), "preloaded",
                           G_CALLBACK (on_preloaded), self, G_CONNECT_SWAPPED);
}
