#include "lib/store/units.h"

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {"current",    "stale",   "orphaned",
                                        "unmeasured", "damaged", "unreadable"};
    return names[verdict];
}
