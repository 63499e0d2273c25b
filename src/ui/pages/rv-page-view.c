/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/pages/rv-page-view.h"

#include "ui/pages/rv-page-canvas.h"
#include "ui/pages/rv-thumbnails.h"
#include "ui/rv-compat.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define ZOOM_STEP 1.25
#define PIXELS_IN_NOTCH 40 /* touchpad scrolling that equals one notch of a wheel */

struct _RvPageView
{
  AdwBin parent_instance;

  RvPageCanvas *canvas;
  GtkWidget *scroller;
  GtkWidget *toolbar;
  GtkWidget *pager;
  GtkEditable *page_entry;
  GtkLabel *count_label;
  AdwStatusPage *failure;
  GtkWidget *strip;
  GtkListView *thumbnails;
  GtkSingleSelection *selection;
  GtkStringList *places; /* a blank item for each thumbnail */
  GtkToggleButton *thumbnails_button;

  GBytes *bytes;
  GCancellable *opening;
  GBytes *next_bytes;
  GCancellable *preloading;
  RvPageCache *next_cache;
  gboolean syncing;
  gboolean is_boxing;
  int page;
  RvPoint pointer;
  double pinch;
};

G_DEFINE_FINAL_TYPE (RvPageView, rv_page_view, ADW_TYPE_BIN)

static guint clicked_signal;
static guint boxed_signal;
static guint rendered_signal;

static int
count_pages (RvPageView *self)
{
  RvPageCache *cache = rv_page_canvas_get_cache (self->canvas);

  return cache != NULL ? (int) rv_page_cache_get_sizes (cache)->len : 0;
}

static void
show_page_number (RvPageView *self)
{
  g_autofree char *number = g_strdup_printf ("%d", self->page);
  g_autofree char *name = g_strdup_printf (_ ("Page %d of %d"), self->page, count_pages (self));

  gtk_editable_set_text (self->page_entry, number);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  self->page > 0 ? name : _ ("Pages"), -1);
}

static void
update_thumbnails (RvPageView *self)
{
  gboolean shown = gtk_toggle_button_get_active (self->thumbnails_button) && count_pages (self) > 1;

  self->syncing = TRUE;
  gtk_widget_set_visible (self->strip, shown);
  rv_places_resize (self->places, shown ? count_pages (self) : 0);
  if (shown && self->page > 0)
    {
      gtk_single_selection_set_selected (self->selection, self->page - 1);
      rv_compat_scroll_to (self->thumbnails, self->page - 1);
    }
  self->syncing = FALSE;
}

static void
on_thumbnail_selected (RvPageView *self)
{
  if (!self->syncing)
    rv_page_view_go_to_page (self, (int) gtk_single_selection_get_selected (self->selection) + 1);
}

static void
update_controls (RvPageView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int page = rv_page_canvas_get_page (self->canvas);

  gtk_widget_action_set_enabled (widget, "pages.zoom-in",
                                 rv_page_canvas_can_zoom (self->canvas, ZOOM_STEP));
  gtk_widget_action_set_enabled (widget, "pages.zoom-out",
                                 rv_page_canvas_can_zoom (self->canvas, 1 / ZOOM_STEP));
  gtk_widget_action_set_enabled (widget, "pages.fit-width",
                                 !rv_page_canvas_is_fitted (self->canvas));

  if (page != self->page)
    {
      self->page = page;
      show_page_number (self);
      update_thumbnails (self);
    }
}

static void
on_page_entered (RvPageView *self)
{
  gint64 page = g_ascii_strtoll (gtk_editable_get_text (self->page_entry), NULL, 10);

  if (page > 0)
    rv_page_view_go_to_page (self, (int) MIN (page, count_pages (self)));
  show_page_number (self);
}

static void
on_released (RvPageView *self, int n_presses, double x, double y)
{
  RvPageHit hit = rv_page_canvas_hit (self->canvas, (RvPoint){ x, y });

  if (hit.page != 0)
    g_signal_emit (self, clicked_signal, 0, hit.page, hit.fraction.x, hit.fraction.y, hit.mark);
}

static void
on_dragged (RvPageView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  RvPoint start;

  if (!self->is_boxing && !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    return;

  /* Claiming the sequence also keeps the button's release from counting as a click. */
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  self->is_boxing = TRUE;
  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  rv_page_canvas_set_band (
      self->canvas,
      rv_page_canvas_span (self->canvas, start, (RvPoint){ start.x + dx, start.y + dy }));
}

static void
on_drag_ended (RvPageView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  RvPoint start;
  RvPlace place;

  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  place = rv_page_canvas_span (self->canvas, start, (RvPoint){ start.x + dx, start.y + dy });
  rv_page_canvas_set_band (self->canvas, (RvPlace){ 0 });
  if (self->is_boxing && place.page != 0)
    g_signal_emit (self, boxed_signal, 0, &place);
  self->is_boxing = FALSE;
}

static void
on_motion (RvPageView *self, double x, double y)
{
  self->pointer = (RvPoint){ x, y };
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self->canvas),
      rv_page_canvas_hit (self->canvas, self->pointer).mark >= 0 ? "pointer" : NULL);
}

static gboolean
on_scroll (RvPageView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  if ((gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) &
       GDK_CONTROL_MASK) == 0)
    return GDK_EVENT_PROPAGATE;

  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE)
    dy /= PIXELS_IN_NOTCH;
  rv_page_canvas_zoom (self->canvas, pow (ZOOM_STEP, -dy), &self->pointer);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begun (RvPageView *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  self->pinch = 1;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinched (RvPageView *self, double scale, GtkGesture *gesture)
{
  RvPoint centre = self->pointer;

  gtk_gesture_get_bounding_box_center (gesture, &centre.x, &centre.y);
  rv_page_canvas_zoom (self->canvas, scale / self->pinch, &centre);
  self->pinch = scale;
}

static gboolean
on_key_pressed (RvPageView *self, guint key, guint code, GdkModifierType state)
{
  gboolean horizontal = key == GDK_KEY_Left || key == GDK_KEY_Right;
  gboolean handled = FALSE;

  if ((state & gtk_accelerator_get_default_mod_mask ()) == 0 &&
      (horizontal || key == GDK_KEY_Up || key == GDK_KEY_Down))
    g_signal_emit_by_name (self->scroller, "scroll-child",
                           key == GDK_KEY_Left || key == GDK_KEY_Up ? GTK_SCROLL_STEP_BACKWARD
                                                                    : GTK_SCROLL_STEP_FORWARD,
                           horizontal, &handled);
  return handled;
}

static void
on_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RvPageView *self = RV_PAGE_VIEW (widget);

  if (g_str_equal (name, "pages.zoom-in"))
    rv_page_view_zoom_in (self);
  else if (g_str_equal (name, "pages.zoom-out"))
    rv_page_view_zoom_out (self);
  else if (g_str_equal (name, "pages.fit-width"))
    rv_page_view_fit_width (self);
  else if (g_str_equal (name, "pages.thumbnails"))
    gtk_toggle_button_set_active (self->thumbnails_button,
                                  !gtk_toggle_button_get_active (self->thumbnails_button));
  else
    rv_page_view_rotate (self);
}

/* @message is NULL when nothing has failed. */
static void
show_failure (RvPageView *self, const char *message)
{
  g_autofree char *markup = g_markup_escape_text (message != NULL ? message : "", -1);

  adw_status_page_set_description (self->failure, markup);
  gtk_widget_set_visible (GTK_WIDGET (self->failure), message != NULL);
  if (message != NULL)
    gtk_widget_set_visible (self->toolbar, FALSE);
}

static void
tell_rendered (RvPageView *self)
{
  g_signal_emit (self, rendered_signal, 0);
}

static void
show_cache (RvPageView *self, RvPageCache *cache)
{
  g_autofree char *count = NULL;

  rv_page_canvas_set_cache (self->canvas, cache);
  g_signal_connect_object (cache, "rendered", G_CALLBACK (tell_rendered), self, G_CONNECT_SWAPPED);
  /* Translators: follows the number of the current page */
  count = g_strdup_printf (_ ("of %d"), count_pages (self));
  gtk_label_set_text (self->count_label, count);
  gtk_widget_set_visible (self->pager, count_pages (self) > 1);
  gtk_widget_set_visible (self->toolbar, TRUE);
  tell_rendered (self);
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RvPageCache) cache = rv_page_cache_open_finish (result, &error);
  RvPageView *self = data;

  /* After a cancellation, the view may have been destroyed. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (cache == NULL)
    {
      show_failure (self, error->message);
      return;
    }

  show_cache (self, cache);
}

static void
on_preloaded (GObject *source, GAsyncResult *result, gpointer data)
{
  RvPageCache *cache = rv_page_cache_open_finish (result, NULL);
  RvPageView *self = data;

  /* If the task was cancelled, the view may have been destroyed. */
  if (cache == NULL)
    return;

  self->next_cache = cache;
  rv_page_canvas_prepare (self->canvas, cache);
}

static void
stop_preloading (RvPageView *self)
{
  g_cancellable_cancel (self->preloading);
  g_clear_object (&self->preloading);
  g_clear_object (&self->next_cache);
  g_clear_pointer (&self->next_bytes, g_bytes_unref);
}

static void
stop_opening (RvPageView *self)
{
  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  g_clear_pointer (&self->bytes, g_bytes_unref);
}

static void
rv_page_view_dispose (GObject *object)
{
  stop_opening (RV_PAGE_VIEW (object));
  stop_preloading (RV_PAGE_VIEW (object));
  RV_PAGE_VIEW (object)->syncing = TRUE;

  G_OBJECT_CLASS (rv_page_view_parent_class)->dispose (object);
}

static void
rv_page_view_class_init (RvPageViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_page_view_dispose;

  clicked_signal =
      g_signal_new ("clicked", RV_TYPE_PAGE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 4, G_TYPE_INT, G_TYPE_DOUBLE, G_TYPE_DOUBLE, G_TYPE_INT);
  boxed_signal = g_signal_new ("boxed", RV_TYPE_PAGE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_POINTER);
  rendered_signal = g_signal_new ("rendered", RV_TYPE_PAGE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "pages.zoom-in", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "pages.zoom-out", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "pages.fit-width", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "pages.rotate", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "pages.thumbnails", NULL, on_action);

  g_type_ensure (RV_TYPE_PAGE_CANVAS);
  gtk_widget_class_set_css_name (widget_class, "pageview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/pages/rv-page-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RvPageView, canvas);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, scroller);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, toolbar);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, pager);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, page_entry);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, count_label);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, failure);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, strip);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, thumbnails);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, selection);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, places);
  gtk_widget_class_bind_template_child (widget_class, RvPageView, thumbnails_button);
  gtk_widget_class_bind_template_callback (widget_class, update_thumbnails);
  gtk_widget_class_bind_template_callback (widget_class, on_thumbnail_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_dragged);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_ended);
  gtk_widget_class_bind_template_callback (widget_class, update_controls);
  gtk_widget_class_bind_template_callback (widget_class, on_page_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_pinch_begun);
  gtk_widget_class_bind_template_callback (widget_class, on_pinched);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
rv_page_view_init (RvPageView *self)
{
  g_autoptr (GtkListItemFactory) factory = rv_thumbnails_new_factory (self);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->thumbnails, factory);
}

GtkWidget *
rv_page_view_new (void)
{
  return g_object_new (RV_TYPE_PAGE_VIEW, NULL);
}

void
rv_page_view_set_pdf (RvPageView *self, GBytes *bytes)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  if (bytes != NULL && bytes == self->bytes)
    return;

  stop_opening (self);
  show_failure (self, NULL);
  rv_page_canvas_set_cache (self->canvas, NULL);
  rv_page_canvas_set_marks (self->canvas, NULL, 0);
  rv_page_canvas_light (self->canvas, (RvPlace){ 0 });
  tell_rendered (self);

  /* The toolbar stays while the next PDF opens, so that it does not blink. */
  if (bytes == NULL)
    {
      gtk_widget_set_visible (self->toolbar, FALSE);
      return;
    }

  self->bytes = g_bytes_ref (bytes);
  if (bytes == self->next_bytes && self->next_cache != NULL)
    {
      show_cache (self, self->next_cache);
      stop_preloading (self);
      return;
    }

  self->opening = g_cancellable_new ();
  rv_page_cache_open (bytes, self->opening, on_opened, self);
}

void
rv_page_view_preload (RvPageView *self, GBytes *bytes)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  if (bytes == self->next_bytes)
    return;

  stop_preloading (self);
  self->next_bytes = g_bytes_ref (bytes);
  self->preloading = g_cancellable_new ();
  rv_page_cache_open (bytes, self->preloading, on_preloaded, self);
}

RvPageCache *
rv_page_view_get_cache (RvPageView *self)
{
  g_return_val_if_fail (RV_IS_PAGE_VIEW (self), NULL);

  return rv_page_canvas_get_cache (self->canvas);
}

void
rv_page_view_set_error (RvPageView *self, const char *message)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  rv_page_view_set_pdf (self, NULL);
  show_failure (self, message);
}

void
rv_page_view_set_marks (RvPageView *self, const RvPlace *places, guint n_places)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  rv_page_canvas_set_marks (self->canvas, places, n_places);
}

void
rv_page_view_light (RvPageView *self, RvPlace place)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  rv_page_canvas_light (self->canvas, place);
}

RvPlace
rv_page_view_get_lit (RvPageView *self)
{
  g_return_val_if_fail (RV_IS_PAGE_VIEW (self), (RvPlace){ 0 });

  return rv_page_canvas_get_lit (self->canvas);
}

void
rv_page_view_go_to_page (RvPageView *self, int page)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  rv_page_canvas_go_to_page (self->canvas, page);
}

void
rv_page_view_zoom_in (RvPageView *self)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  rv_page_canvas_zoom (self->canvas, ZOOM_STEP, NULL);
}

void
rv_page_view_zoom_out (RvPageView *self)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  rv_page_canvas_zoom (self->canvas, 1 / ZOOM_STEP, NULL);
}

void
rv_page_view_fit_width (RvPageView *self)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  rv_page_canvas_fit_width (self->canvas);
}

void
rv_page_view_rotate (RvPageView *self)
{
  g_return_if_fail (RV_IS_PAGE_VIEW (self));

  rv_page_canvas_rotate (self->canvas);
}

gboolean
rv_page_view_is_settled (RvPageView *self)
{
  RvPageCache *cache;

  g_return_val_if_fail (RV_IS_PAGE_VIEW (self), FALSE);

  cache = rv_page_canvas_get_cache (self->canvas);
  return cache != NULL ? rv_page_cache_has_all_in_sight (cache)
                       : gtk_widget_get_visible (GTK_WIDGET (self->failure));
}
