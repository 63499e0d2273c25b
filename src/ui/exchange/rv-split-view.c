/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/exchange/rv-split-view.h"

#include "ui/pages/rv-page-cache.h"
#include "ui/rv-compat.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define WIDTH 156
#define HEIGHT 220

struct _RvSplitView
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwStatusPage *failure;
  GtkScrolledWindow *scroller;
  GtkStringList *places;
  GtkSignalListItemFactory *factory;
  GtkCheckButton *together_button;
  GtkButton *split_button;

  GtkWidget *dialog;
  GCancellable *cancellable;
  RvPageCache *cache;
  GArray *starts;   /* a gboolean for each page: whether a document starts there */
  GPtrArray *bound; /* of GtkListItem */
  guint request_source;
  gboolean is_showing;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE (RvSplitView, rv_split_view, ADW_TYPE_BIN)

static int
count_starts (RvSplitView *self, guint n_pages)
{
  int count = 0;

  for (guint i = 0; i < n_pages; i++)
    count += g_array_index (self->starts, gboolean, i);
  return count;
}

static void
show_page (RvSplitView *self, GtkListItem *item)
{
  guint index = gtk_list_item_get_position (item);
  gboolean starts = g_array_index (self->starts, gboolean, index);
  GtkWidget *button = gtk_list_item_get_child (item);
  GtkWidget *box = gtk_button_get_child (GTK_BUTTON (button));
  GtkWidget *heading = gtk_widget_get_first_child (box);
  GtkWidget *caption = gtk_widget_get_last_child (box);
  g_autofree char *document = g_strdup_printf (_ ("Document %d"), count_starts (self, index + 1));
  g_autofree char *page = g_strdup_printf (_ ("Page %u"), index + 1);
  g_autofree char *name = g_strdup_printf (_ ("Page %u starts a document"), index + 1);
  double scale;

  /* Translators: under a page that belongs to the same document as the one before */
  gtk_label_set_text (GTK_LABEL (heading), starts ? document : _ ("continued"));
  rv_widget_set_class (heading, "heading", starts);
  rv_widget_set_class (heading, "dim-label", !starts);
  gtk_label_set_text (GTK_LABEL (caption), page);
  gtk_picture_set_paintable (
      GTK_PICTURE (rv_widget_find (box, GTK_TYPE_PICTURE)),
      GDK_PAINTABLE (rv_page_cache_peek (self->cache, (int) index + 1, &scale)));
  rv_widget_set_label (button, name);

  self->is_showing = TRUE;
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), starts);
  self->is_showing = FALSE;
}

static void
show_all (RvSplitView *self)
{
  int count = count_starts (self, self->starts->len);
  g_autofree char *verb = g_strdup_printf (
      ngettext ("_Split into %d Document", "_Split into %d Documents", count), count);

  for (guint i = 0; i < self->bound->len; i++)
    show_page (self, self->bound->pdata[i]);
  gtk_button_set_label (self->split_button, count > 1 ? verb : _ ("_Split"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->split_button), count > 1);
}

static int
compare_distance (gconstpointer a, gconstpointer b, gpointer user_data)
{
  int middle = *(int *) user_data;

  return ABS (((RvPageRequest *) a)->page - middle) - ABS (((RvPageRequest *) b)->page - middle);
}

/* The grid binds far more pages than are in sight, so the pages in sight are requested first. */
static gboolean
request_pages (gpointer user_data)
{
  RvSplitView *self = user_data;
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (self->scroller);
  g_autoptr (GArray) requests = g_array_new (FALSE, FALSE, sizeof (RvPageRequest));
  int middle = (int) (self->starts->len * gtk_adjustment_get_value (scroll) /
                      MAX (gtk_adjustment_get_upper (scroll), 1));

  for (guint i = 0; i < self->bound->len; i++)
    {
      guint index = gtk_list_item_get_position (self->bound->pdata[i]);
      RvPageSize size = g_array_index (rv_page_cache_get_sizes (self->cache), RvPageSize, index);
      RvPageRequest page = { (int) index + 1, MIN (WIDTH / size.width, HEIGHT / size.height) *
                                                  gtk_widget_get_scale_factor (GTK_WIDGET (self)) };

      g_array_append_val (requests, page);
    }

  g_array_sort_with_data (requests, compare_distance, &middle);
  rv_page_cache_request (self->cache, (RvPageRequest *) (gpointer) requests->data, requests->len,
                         requests->len);
  self->request_source = 0;
  return G_SOURCE_REMOVE;
}

static void
on_toggled (GtkToggleButton *button, GtkListItem *item)
{
  RvSplitView *self =
      (RvSplitView *) gtk_widget_get_ancestor (GTK_WIDGET (button), RV_TYPE_SPLIT_VIEW);
  guint index = gtk_list_item_get_position (item);

  if (self == NULL || self->is_showing)
    return;

  g_array_index (self->starts, gboolean, index) =
      index == 0 || gtk_toggle_button_get_active (button);
  show_all (self);
}

/* The picture is an overlay child, so that it takes the size it is given and not that of its
 * texture. */
static void
on_setup (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *frame = g_object_new (GTK_TYPE_OVERLAY, "width-request", WIDTH, "height-request",
                                   HEIGHT, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *caption = gtk_label_new (NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE, NULL);

  gtk_overlay_add_overlay (
      GTK_OVERLAY (frame),
      g_object_new (GTK_TYPE_PICTURE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_widget_add_css_class (caption, "caption");
  gtk_box_append (GTK_BOX (box), gtk_label_new (NULL));
  gtk_box_append (GTK_BOX (box), frame);
  gtk_box_append (GTK_BOX (box), caption);
  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), item);
  gtk_list_item_set_child (item, button);
}

static void
on_bind (RvSplitView *self, GtkListItem *item)
{
  g_ptr_array_add (self->bound, item);
  show_page (self, item);
  if (self->request_source == 0)
    self->request_source = g_idle_add (request_pages, self);
}

static void
on_unbind (RvSplitView *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->bound, item);
}

static void
on_activated (RvSplitView *self, guint index)
{
  g_array_index (self->starts, gboolean, index) ^= index > 0;
  show_all (self);
}

/* Starts a document every @length pages. With 0, all pages are one document. */
static void
split_evenly (RvSplitView *self, guint length)
{
  for (guint i = 0; i < self->starts->len; i++)
    g_array_index (self->starts, gboolean, i) = length > 0 ? i % length == 0 : i == 0;
  show_all (self);
}

static void
split_every (GtkWidget *widget, const char *action, GVariant *parameter)
{
  split_evenly (RV_SPLIT_VIEW (widget), g_variant_get_int32 (parameter));
}

static void
on_split_clicked (RvSplitView *self)
{
  g_autoptr (GString) parts = g_string_new ("1-");

  for (guint i = 1; i < self->starts->len; i++)
    if (g_array_index (self->starts, gboolean, i))
      g_string_append_printf (parts, "%u,%u-", i, i + 1);

  g_signal_emit (self, chosen_signal, 0, parts->str,
                 gtk_check_button_get_active (self->together_button));
  rv_compat_close_dialog (self->dialog);
}

static void
on_opened (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  RvPageCache *cache = rv_page_cache_open_finish (result, &error);
  g_autofree char *markup = NULL;
  RvSplitView *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  self->cache = cache;
  if (cache == NULL || rv_page_cache_get_sizes (cache)->len < 2)
    {
      markup =
          g_markup_escape_text (cache == NULL ? error->message : _ ("It has only one page."), -1);
      adw_status_page_set_description (self->failure, markup);
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->failure));
      return;
    }

  g_array_set_size (self->starts, rv_page_cache_get_sizes (cache)->len);
  split_evenly (self, 0);
  rv_places_resize (self->places, self->starts->len);
  g_signal_connect_object (cache, "rendered", G_CALLBACK (show_all), self, G_CONNECT_SWAPPED);
  gtk_stack_set_visible_child_name (self->stack, "pages");
}

static void
rv_split_view_dispose (GObject *object)
{
  RvSplitView *self = RV_SPLIT_VIEW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->request_source, g_source_remove);
  if (self->cache != NULL)
    rv_page_cache_request (self->cache, NULL, 0, 0);
  g_clear_object (&self->cache);

  G_OBJECT_CLASS (rv_split_view_parent_class)->dispose (object);
}

static void
rv_split_view_finalize (GObject *object)
{
  RvSplitView *self = RV_SPLIT_VIEW (object);

  g_object_unref (self->cancellable);
  g_array_unref (self->starts);
  g_ptr_array_unref (self->bound);

  G_OBJECT_CLASS (rv_split_view_parent_class)->finalize (object);
}

static void
rv_split_view_class_init (RvSplitViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_split_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = rv_split_view_finalize;

  chosen_signal = g_signal_new ("chosen", RV_TYPE_SPLIT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);

  gtk_widget_class_install_action (widget_class, "split.every", "i", split_every);
  gtk_widget_class_set_css_name (widget_class, "splitview");
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/example/Reviewer/ui/exchange/rv-split-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvSplitView, stack);
  gtk_widget_class_bind_template_child (widget_class, RvSplitView, failure);
  gtk_widget_class_bind_template_child (widget_class, RvSplitView, scroller);
  gtk_widget_class_bind_template_child (widget_class, RvSplitView, places);
  gtk_widget_class_bind_template_child (widget_class, RvSplitView, factory);
  gtk_widget_class_bind_template_child (widget_class, RvSplitView, together_button);
  gtk_widget_class_bind_template_child (widget_class, RvSplitView, split_button);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_split_clicked);
}

static void
rv_split_view_init (RvSplitView *self)
{
  self->cancellable = g_cancellable_new ();
  self->starts = g_array_new (FALSE, TRUE, sizeof (gboolean));
  self->bound = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self->factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect_object (self->factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->factory, "unbind", G_CALLBACK (on_unbind), self,
                           G_CONNECT_SWAPPED);
}

RvSplitView *
rv_split_view_present (GtkWidget *owner, const char *name, GBytes *pdf)
{
  RvSplitView *self = g_object_new (RV_TYPE_SPLIT_VIEW, NULL);
  /* Translators: the title of a dialog, with the name of what is to be split */
  g_autofree char *title = g_strdup_printf (_ ("Split “%s”"), name);

  self->dialog = rv_compat_show_sized_sheet (owner, title, GTK_WIDGET (self), 860, 720);
  rv_page_cache_open (pdf, self->cancellable, on_opened, self);
  return self;
}
