/* Numbers as people read them, in any locale the same. The result is a value, so it can stand in
 * a call: printf("%s", quantity_ns(cpu_ns).text). ABSENT and NAN give "-". */
#ifndef PASSPROF_LIB_QUANTITY_H
#define PASSPROF_LIB_QUANTITY_H

#include <stdint.h>

struct quantity {
    char text[32];
};

struct quantity quantity_ns(int64_t ns);                     /* 1.23 s, 45.6 ms, 12.5 min */
struct quantity quantity_bytes(int64_t bytes);               /* 1.23 GiB */
struct quantity quantity_count(int64_t count);               /* 1,234 */
struct quantity quantity_percent(double ratio);              /* 12.3%, or 0.04% */
struct quantity quantity_share(int64_t part, int64_t whole); /* the same */
struct quantity quantity_real(double real);                  /* 1.23 */

/* The ending of a regular plural. */
static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
