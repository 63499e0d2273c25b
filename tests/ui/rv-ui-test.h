/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rv-accessibility.h"

#define PATIENCE (60 * G_TIME_SPAN_SECOND)

/* Runs the main loop. The limit only turns a hang into a failure that names the condition. */
#define wait_until(condition)                                                                      \
  for (gint64 deadline = g_get_monotonic_time () + PATIENCE; !(condition);)                        \
  iterate (deadline, G_STRLOC ": " #condition)

static inline void
iterate (gint64 deadline, const char *condition)
{
  if (g_get_monotonic_time () > deadline)
    g_error ("Waited in vain at %s", condition);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

static inline gboolean
count_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer left)
{
  return --*(int *) left > 0;
}

/* Until what was changed has been laid out, scrolled to and painted. */
static inline void
wait_for_frames (GtkWidget *widget)
{
  int left = 3;

  gtk_widget_add_tick_callback (widget, count_frame, &left, NULL);
  wait_until (left == 0);
}

static inline void
init_ui_test (int *argc, char ***argv)
{
  g_autoptr (GtkCssProvider) styles = NULL;

  g_setenv ("GTK_A11Y", "test", TRUE);
  g_test_init (argc, argv, NULL);
  adw_init ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);

  styles = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (styles, "/org/example/Reviewer/ui/style.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (styles),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static inline GtkWidget *
show_in_window (GtkWidget *content, int width, int height)
{
  GtkWidget *window = g_object_new (ADW_TYPE_WINDOW, "content", content, "default-width", width,
                                    "default-height", height, NULL);

  gtk_window_present (GTK_WINDOW (window));
  wait_for_frames (window);
  return window;
}

/* Fails if anything still holds @widget after its window is gone. */
static inline void
close_and_finalize (GtkWidget *widget)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));
  gpointer alive = widget;

  g_object_add_weak_pointer (G_OBJECT (widget), &alive);
  gtk_window_destroy (window);
  wait_until (alive == NULL);
}

/* The widget after @widget, depth first, among those under @top. */
static inline GtkWidget *
next_widget (GtkWidget *top, GtkWidget *widget)
{
  if (gtk_widget_get_first_child (widget) != NULL)
    return gtk_widget_get_first_child (widget);

  while (widget != top && gtk_widget_get_next_sibling (widget) == NULL)
    widget = gtk_widget_get_parent (widget);
  return widget != top ? gtk_widget_get_next_sibling (widget) : NULL;
}

static inline GtkWidget *
find_by_type (GtkWidget *top, GType type)
{
  for (GtkWidget *widget = top; widget != NULL; widget = next_widget (top, widget))
    if (gtk_widget_get_mapped (widget) && G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
      return widget;
  return NULL;
}

/* The first label on screen that contains @text, or NULL. */
static inline GtkWidget *
find_text (GtkWidget *top, const char *text)
{
  for (GtkWidget *widget = top; widget != NULL; widget = next_widget (top, widget))
    if (gtk_widget_get_mapped (widget) && GTK_IS_LABEL (widget) &&
        strstr (gtk_label_get_text (GTK_LABEL (widget)), text) != NULL)
      return widget;
  return NULL;
}

/* A dialog is a window of its own or lies in its parent, depending on libadwaita's version. */
static inline GtkWidget *
find_type_anywhere (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GtkWidget *found = NULL;

  for (const GList *link = windows; link != NULL && found == NULL; link = link->next)
    found = find_by_type (link->data, type);
  return found;
}

static inline GtkWidget *
find_text_anywhere (const char *text)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GtkWidget *found = NULL;

  for (const GList *link = windows; link != NULL && found == NULL; link = link->next)
    found = find_text (link->data, text);
  return found;
}

/* The first widget of @type on screen that holds such a label. */
static inline GtkWidget *
find_holder (GtkWidget *top, GType type, const char *text)
{
  for (GtkWidget *widget = top; widget != NULL; widget = next_widget (top, widget))
    if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type) && find_text (widget, text) != NULL)
      return widget;
  g_error ("No %s shows “%s”", g_type_name (type), text);
}

static inline void
press (GtkWidget *top, const char *text)
{
  GtkWidget *button = find_holder (top, GTK_TYPE_BUTTON, text);

  g_assert_true (gtk_widget_is_sensitive (button));
  g_signal_emit_by_name (button, "clicked");
}

/* Fails unless the labels on screen contain these texts, in this order. */
#define assert_reads(top, ...) assert_reads_all (top, (const char *[]){ __VA_ARGS__, NULL })

static inline void
assert_reads_all (GtkWidget *top, const char *const *texts)
{
  g_autoptr (GString) all = g_string_new (NULL);
  const char *rest;

  for (GtkWidget *widget = top; widget != NULL; widget = next_widget (top, widget))
    if (gtk_widget_get_mapped (widget) && GTK_IS_LABEL (widget))
      g_string_append_printf (all, "%s\n", gtk_label_get_text (GTK_LABEL (widget)));

  for (rest = all->str; *texts != NULL; rest += strlen (*texts++))
    if ((rest = strstr (rest, *texts)) == NULL)
      g_error ("“%s” is missing or out of order in:\n%s", *texts, all->str);
}

/* NULL while the widget waits to be drawn again. */
static inline GskRenderNode *
get_drawing (GtkWidget *widget)
{
  g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (widget);
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  gdk_paintable_snapshot (paintable, snapshot, gtk_widget_get_width (widget),
                          gtk_widget_get_height (widget));
  return gtk_snapshot_free_to_node (snapshot);
}

/* As ARGB32, a pixel for each of the widget's. */
static inline cairo_surface_t *
paint (GtkWidget *widget)
{
  g_autoptr (GskRenderNode) node = NULL;
  cairo_surface_t *surface;
  cairo_t *cr;

  wait_for_frames (widget);
  wait_until ((node = get_drawing (widget)) != NULL);

  surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, gtk_widget_get_width (widget),
                                        gtk_widget_get_height (widget));
  cr = cairo_create (surface);
  gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

/* For each screen that a test reaches: checks that its controls have names, and saves the widget's
 * window as NAME.png in $REVIEWER_TEST_PICTURES, if that is set. */
static inline void
keep_picture (GtkWidget *widget, const char *name)
{
  const char *folder = g_getenv ("REVIEWER_TEST_PICTURES");
  g_autofree char *path = NULL;
  cairo_surface_t *surface;

  check_names (GTK_WIDGET (gtk_widget_get_root (widget)), name);
  if (folder == NULL)
    return;

  path = g_strdup_printf ("%s/%s.png", folder, name);
  surface = paint (GTK_WIDGET (gtk_widget_get_root (widget)));
  g_assert_cmpint (cairo_surface_write_to_png (surface, path), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_destroy (surface);
}

/* Gives the process a configuration folder and a keyring of its own. Call it before any other. */
static inline char *
isolate_configuration (void)
{
  char *folder = g_dir_make_tmp ("reviewer-XXXXXX", NULL);
  g_autofree char *keyring = g_build_filename (folder, "test.keyring", NULL);

  g_setenv ("XDG_CONFIG_HOME", folder, TRUE);
  g_setenv ("SECRET_BACKEND", "file", TRUE);
  g_setenv ("SECRET_FILE_TEST_PATH", keyring, TRUE);
  g_setenv ("SECRET_FILE_TEST_PASSWORD", "test", TRUE);
  return folder;
}

static inline void
remove_folder (const char *path)
{
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "rm", "-rf", path, NULL);

  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}
