/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-messages.h"
#include "llm/rv-reader.h"
#include "llm/rv-refusal.h"

G_BEGIN_DECLS

/* Ways in which a server needs a different request from the one that most servers take. */
typedef enum
{
  RV_QUIRK_COMPLETION_TOKENS = 1 << 0,
  RV_QUIRK_NO_STREAM_OPTIONS = 1 << 1,
  RV_QUIRK_NO_REASONING_EFFORT = 1 << 2,
  RV_QUIRK_NO_REASONING_BACK = 1 << 3,
  RV_QUIRK_NO_SUMMARY = 1 << 4,
  RV_QUIRK_NO_ENCRYPTED_REASONING = 1 << 5,
  RV_QUIRK_NO_IMAGE_IN_RESULT = 1 << 6,
  RV_QUIRK_NO_CACHE_CONTROL = 1 << 7,
  RV_QUIRK_THINKING_BUDGET = 1 << 8,
  RV_QUIRK_NO_THINKING = 1 << 9,
  RV_QUIRK_NO_USER_AFTER_RESULT = 1 << 10,
} RvQuirks;

/* If the clues of an RvRefusal match @pattern, the request is sent again with @quirk. */
typedef struct
{
  const char *pattern;
  RvQuirks quirk;
} RvWorkaround;

/* The format of the requests and replies of one model API. Nothing here does I/O. */
typedef struct
{
  const char *name;
  const char *path;
  const char *key_header;
  const char *key_prefix;
  const char *version_header; /* nullable */
  const char *version;
  /* In the order to try them. The list ends with one that has no pattern. */
  const RvWorkaround *workarounds;
  void (*write) (JsonObject *body, const RvModel *model, const RvRequest *request, GArray *turns,
                 RvQuirks quirks);
  RvReader *(*new_reader) (void);
} RvApi;

extern const RvApi rv_chat_api;
extern const RvApi rv_responses_api;
extern const RvApi rv_anthropic_api;

RvReader *rv_chat_reader_new (void);
RvReader *rv_responses_reader_new (void);
RvReader *rv_anthropic_reader_new (void);

const RvApi *rv_api_find (const char *name);
GBytes *rv_api_write_request (const RvApi *self, const RvModel *model, const RvRequest *request,
                              RvQuirks quirks);
gboolean rv_api_learn_quirk (const RvApi *self, RvQuirks *quirks, const RvRefusal *refusal);

/* What the formats have in common. */

int rv_api_get_output_cap (const RvRequest *request);
JsonObject *rv_api_add_part (JsonArray *parts, const char *type);
gboolean rv_api_has_type (JsonObject *part, const char *type);
void rv_api_copy_member (JsonObject *to, const char *name, JsonObject *from, const char *member);
char *rv_api_write_image_url (const char *png);
void rv_api_add_schema (JsonObject *format, const RvModel *model, const RvRequest *request);

G_END_DECLS
