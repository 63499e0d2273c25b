/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Tool calls for a scripted model, to be put in a JSON array. */

#define RV_CALL(tool, arguments) "{'name': '" tool "', 'arguments': {" arguments "}}"

#define RV_SET(field, value)                                                                       \
  RV_CALL ("set_field", "'field': '" field "', 'value': '" value "', 'reason': 'As printed.'")
#define RV_DECIDE(action, comment)                                                                 \
  RV_CALL ("decide", "'action': '" action "', 'comment': '" comment "'")

#define RV_AUDIT_WITH(verdict, policy)                                                             \
  RV_CALL ("submit_audit", "'verdict': '" verdict "', 'confidence': 0.8, 'groundedness': 0.9, "    \
                           "'relevance': 1, 'tool_correctness': 0.7, 'policy': " policy ", "       \
                           "'feedback': 'Name the field.'")
#define RV_AUDIT(verdict) RV_AUDIT_WITH (verdict, "0.6")

#define RV_REVIEW_WITH(verdict, quote)                                                             \
  RV_CALL ("submit_review", "'verdict': '" verdict "', 'reason': 'See the total.', "               \
                            "'evidence': [{'quote': '" quote "'}]")
#define RV_REVIEW(verdict) RV_REVIEW_WITH (verdict, "Total | 119.00 EUR")

G_END_DECLS
