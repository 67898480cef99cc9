/* The document of `passprof report`. */
#ifndef PASSPROF_RENDER_REPORT_H
#define PASSPROF_RENDER_REPORT_H

#include "render/views/report/views.h"

/* CHOSEN lists struct view. Without IS_CHOICE they are the defaults, and findings come first. */
struct document *report_document(struct load *load, const struct project *project,
                                 const GPtrArray *chosen, bool is_choice,
                                 const struct view_options *options);

/* The deepest directory that holds the project's sources and own headers, or NULL. Free it with
 * g_free(). */
char *project_directory(const struct project *project);

#endif
