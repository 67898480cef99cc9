/* The document of `passprof top`. */
#pragma once

#include "lib/store/activity.h"
#include "render/document/document.h"

/* Shows at most LIMIT compiles, or with 0 all. */
struct document *activity_document(const struct activity *activity, size_t limit);
