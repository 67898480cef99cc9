#include "cli/common/progress.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "lib/base/quantity.h"

#define FIRST_DELAY_US 500000
#define INTERVAL_US 100000
#define CLEAR_LINE "\r\033[K"

static gint64 next_update_us;
static bool is_on_screen;

void progress_show(size_t records, size_t files_done, size_t files)
{
    gint64 now_us = g_get_monotonic_time();
    if (!next_update_us) {
        bool can_show = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
        next_update_us = can_show ? now_us + FIRST_DELAY_US : G_MAXINT64;
    }
    if (now_us < next_update_us)
        return;
    next_update_us = now_us + INTERVAL_US;
    is_on_screen = true;
    fprintf(stderr, CLEAR_LINE "Reading records: %s", quantity_count((int64_t)records).text);
    if (files > 1)
        fprintf(stderr, " (%zu%% of the files)", 100 * files_done / files);
}

void progress_clear(void)
{
    if (is_on_screen)
        fputs(CLEAR_LINE, stderr);
    is_on_screen = false;
}
