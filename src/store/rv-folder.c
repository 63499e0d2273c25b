/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-folder.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return g_remove (path);
}

gboolean
rv_folder_remove (const char *path)
{
  return nftw (path, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}
