/* Tells a slower machine from slower code, with no history.
 *
 * A machine slows everything that runs on it at the time, and by a bounded factor. A change in the
 * code slows some phase, pass, function or header, and leaves the others alone. So:
 *
 * - A unit's pace is the median slowdown of its phases that allocated as before. The corrected
 *   time is the new time over that.
 * - The units that were compiled again and allocated as before are the control group. Their paces
 *   give the machine's speed and spread, and expose a unit that alone got slower throughout.
 * - A change is sure only as far as it lies in parts that allocated more, or that slowed by more
 *   than a burst of load could make them. A gate needs both the corrected and the sure change. */
#pragma once

#include "lib/compare/comparison.h"

/* Fills `noise`, and each matched pair's `slowness`, `sure_cpu_ns` and corrected time. */
void compare_noise(struct comparison *comparison, bool raw_time);
