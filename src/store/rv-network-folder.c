/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-network-folder.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include "core/rv-error.h"

#define FUSE_TYPE 0x65735546

/* As statfs() gives them. */
static const guint32 network_types[] = {
  0x00006969, /* NFS */
  0x0000517b, /* SMB */
  0xff534d42, /* CIFS */
  0xfe534d42, /* SMB 2 and 3 */
  0x5346414f, /* OpenAFS */
  0x6b414653, /* AFS */
  0x73757245, /* Coda */
  0x00c36400, /* Ceph */
  0x0bd00bd0, /* Lustre */
  0x19830326, /* BeeGFS */
  0x47504653, /* GPFS */
  0x01161970, /* GFS2 */
  0x7461636f, /* OCFS2 */
};

/* A type that is not listed is remote if its source is like "host:folder", "//host/share" or an
 * address. */
gboolean
rv_network_folder_is_remote_fuse (const char *type, const char *source)
{
  return g_regex_match_simple ("^fuse\\.(sshfs|gvfsd-fuse|kio-fuse|rclone|smbnetfs|nfs|cifs|smb|"
                               "davfs|s3fs|gcsfuse|blobfuse|glusterfs|ceph|juicefs|mfs|onedriver)",
                               type, G_REGEX_RAW, 0) ||
         g_regex_match_simple ("^(//|[^/]+:)", source, G_REGEX_RAW, 0);
}

static gboolean
is_on_remote_fuse (const char *path)
{
  g_autofree char *mounts = NULL;
  g_autofree char *pattern = NULL;
  g_auto (GStrv) pieces = NULL;
  GStatBuf status;

  if (g_stat (path, &status) != 0 ||
      !g_file_get_contents ("/proc/self/mountinfo", &mounts, NULL, NULL))
    return FALSE;

  /* The pieces are what comes before the device's line, its type, its source, and the rest. */
  pattern = g_strdup_printf ("^\\d+ \\d+ %u:%u .*? - (\\S+) (\\S+)", major (status.st_dev),
                             minor (status.st_dev));
  pieces = g_regex_split_simple (pattern, mounts, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
  return g_strv_length (pieces) > 2 && rv_network_folder_is_remote_fuse (pieces[1], pieces[2]);
}

static gboolean
is_on_network (const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  struct statfs system;

  if (statfs (path, &system) != 0)
    return !g_str_equal (parent, path) && is_on_network (parent);

  for (gsize i = 0; i < G_N_ELEMENTS (network_types); i++)
    if ((guint32) system.f_type == network_types[i])
      return TRUE;
  return system.f_type == FUSE_TYPE && is_on_remote_fuse (path);
}

gboolean
rv_network_folder_check (const char *dir, GError **error)
{
  g_autofree char *name = g_filename_display_name (dir);

  return !is_on_network (dir) ||
         rv_fail (error, RV_ERROR_REFUSED,
                  _ ("“%s” is on a network file system, where a project’s database can be damaged. "
                     "Use a folder on this computer’s own disk. If a project is there already, "
                     "close it everywhere, copy its whole folder to this computer, and open the "
                     "copy."),
                  name);
}
