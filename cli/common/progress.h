/* A line of progress on standard error, if that is a terminal and the run is a long one. */
#pragma once

#include <stddef.h>

/* For load_options.progress. */
void progress_show(size_t records, size_t files_done, size_t files);

/* Call it before printing anything else. */
void progress_clear(void);
