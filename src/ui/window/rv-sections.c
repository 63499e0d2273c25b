/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-sections.h"

struct _RvSections
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkStack *tools;
};

G_DEFINE_FINAL_TYPE (RvSections, rv_sections, ADW_TYPE_BIN)

static void
rv_sections_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), RV_TYPE_SECTIONS);

  G_OBJECT_CLASS (rv_sections_parent_class)->dispose (object);
}

static void
rv_sections_class_init (RvSectionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_sections_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/window/rv-sections.ui");
  gtk_widget_class_bind_template_child (widget_class, RvSections, stack);
  gtk_widget_class_bind_template_child (widget_class, RvSections, tools);
}

static void
rv_sections_init (RvSections *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rv_sections_add (RvSections *self, const char *name, const char *title, GtkWidget *view,
                 GtkWidget *tools)
{
  gboolean is_first;

  g_return_if_fail (RV_IS_SECTIONS (self));

  is_first = rv_sections_is_empty (self);
  gtk_stack_add_titled (self->stack, view, name, title);
  gtk_stack_add_named (self->tools, tools, name);
  if (is_first)
    g_object_bind_property (self->stack, "visible-child-name", self->tools, "visible-child-name",
                            G_BINDING_DEFAULT);
}

gboolean
rv_sections_is_empty (RvSections *self)
{
  g_return_val_if_fail (RV_IS_SECTIONS (self), FALSE);

  return gtk_stack_get_visible_child (self->stack) == NULL;
}

GtkWidget *
rv_sections_get (RvSections *self, const char *name)
{
  g_return_val_if_fail (RV_IS_SECTIONS (self), NULL);

  return gtk_stack_get_child_by_name (self->stack, name);
}

void
rv_sections_show (RvSections *self, const char *name)
{
  g_return_if_fail (RV_IS_SECTIONS (self));

  gtk_stack_set_visible_child_name (self->stack, name);
}
