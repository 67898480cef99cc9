/* A call after every few milliseconds of CPU time, also inside a step that fires no event. It
 * costs the events nothing. A forked child has no ticks. */
#pragma once

enum { TICK_PERIOD_NS = 10000000 };

/* ON_TICK runs in a signal handler. Fails silently: the compile then runs without ticks. */
void ticks_start(void (*on_tick)(void));
