/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/pages/rv-thumbnails.h"

#include "ui/pages/rv-page-snippet.h"

#define WIDTH 64
#define HEIGHT 91

static void
on_setup (RvPageView *view, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3);
  GtkWidget *number = gtk_label_new (NULL);

  gtk_widget_add_css_class (number, "caption");
  gtk_box_append (GTK_BOX (box), rv_page_snippet_new (view, WIDTH, HEIGHT));
  gtk_box_append (GTK_BOX (box), number);
  gtk_list_item_set_child (item, box);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_list_item_get_child (item);
  int page = (int) gtk_list_item_get_position (item) + 1;
  g_autofree char *number = g_strdup_printf ("%d", page);

  rv_page_snippet_set_place (RV_PAGE_SNIPPET (gtk_widget_get_first_child (box)),
                             (RvPlace){ page, { 0, 0, 1, 1 } });
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), number);
}

GtkListItemFactory *
rv_thumbnails_new_factory (RvPageView *view)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), view, G_CONNECT_SWAPPED);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  return factory;
}
