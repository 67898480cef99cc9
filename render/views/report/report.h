/* The document of `passprof report`. */
#pragma once

#include "render/views/report/views.h"

/* CHOSEN lists struct view. Without IS_CHOICE they are the defaults, and findings come first. */
struct document *report_document(const struct project *project, const GPtrArray *chosen,
                                 bool is_choice, const struct view_options *options);
