/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-write-lock.h"

static _Thread_local int n_held;

void
rv_write_lock_note_taken (void)
{
  n_held++;
}

void
rv_write_lock_note_released (void)
{
  n_held--;
}

gboolean
rv_write_lock_is_held (void)
{
  return n_held > 0;
}
