/* The document of `passprof top`. */
#ifndef PASSPROF_RENDER_ACTIVITY_TABLE_H
#define PASSPROF_RENDER_ACTIVITY_TABLE_H

#include "lib/store/activity.h"
#include "render/document/document.h"

/* Shows at most LIMIT compiles, or with 0 all. */
struct document *activity_document(const struct activity *activity, size_t limit);

#endif
