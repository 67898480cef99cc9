/* The build's peak as it ran, and which -j fits. */
#pragma once

#include "lib/analysis/build_memory.h"
#include "render/document/document.h"

/* RAM_BYTES is ABSENT if nobody asked what fits. */
void memory_add_job_summary(struct document *document, const struct build_memory *build,
                            int64_t ram_bytes);
void memory_add_job_tables(struct document *document, const struct build_memory *build,
                           int64_t ram_bytes);
