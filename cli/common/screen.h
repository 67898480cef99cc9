/* A full-screen view on the terminal. It puts the terminal back as it was when it closes, and when
 * a signal ends or suspends the program. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether standard output is a terminal that can move its cursor, and we are in its foreground. */
bool screen_is_available(void);

void screen_open(void);
void screen_close(void);

struct screen_size {
    size_t columns, rows;
};
struct screen_size screen_size(void);

/* Replaces what is shown by as many lines of TEXT as fit, with FOOTER on the last row. */
void screen_show(const char *text, const char *footer);

enum { SCREEN_REDRAW = -1, SCREEN_GONE = -2 };

/* The next key, in lower case, or SCREEN_REDRAW once the time is up or the window has changed. */
int screen_wait(int milliseconds);
