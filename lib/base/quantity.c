#include "lib/base/quantity.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "lib/base/cost.h"

struct scale {
    const char *suffix; /* NULL ends a list */
    double size;
    double below; /* used for values that round to less than this */
};

static const struct quantity unknown = {"-"};

/* Three significant digits. */
static struct quantity with_suffix(double value, const char *suffix)
{
    struct quantity result;
    int decimals = (fabs(value) < 99.95) + (fabs(value) < 9.995);
    g_snprintf(result.text, sizeof result.text, "%.*f%s", decimals, value, suffix);
    return result;
}

static struct quantity scaled(int64_t number, const struct scale *scales)
{
    if (number == ABSENT)
        return unknown;
    const struct scale *scale = scales;
    while (scale[1].suffix && fabs((double)number) / scale->size >= scale->below - 0.5)
        scale++;
    if (scale > scales)
        return with_suffix((double)number / scale->size, scale->suffix);
    struct quantity result;
    g_snprintf(result.text, sizeof result.text, "%" PRId64 "%s", number,
               number ? scale->suffix : "");
    return result;
}

struct quantity quantity_ns(int64_t ns)
{
    static const struct scale scales[] = {{" ns", 1, 1000}, {" µs", 1e3, 1000},  {" ms", 1e6, 1000},
                                          {" s", 1e9, 600}, {" min", 60e9, 600}, {" h", 3600e9, 0},
                                          {NULL, 0, 0}};
    return scaled(ns, scales);
}

struct quantity quantity_bytes(int64_t bytes)
{
    static const struct scale scales[] = {{" B", 1, 1000},        {" KiB", 0x1p10, 1000},
                                          {" MiB", 0x1p20, 1000}, {" GiB", 0x1p30, 1000},
                                          {" TiB", 0x1p40, 0},    {NULL, 0, 0}};
    return scaled(bytes, scales);
}

/* printf() would be most of the time of a large output. */
struct quantity quantity_digits(int64_t number)
{
    struct quantity result = {"-"};
    uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
    char *first = result.text + (number < 0), *end = first + 1;
    for (uint64_t limit = 10; size >= limit; limit *= 10)
        end++;
    for (; end > first; size /= 10)
        *--end = (char)('0' + size % 10);
    return result;
}

struct quantity quantity_count(int64_t count)
{
    if (count == ABSENT)
        return unknown;
    struct quantity digits = quantity_digits(count);
    int length = (int)strlen(digits.text);
    struct quantity result = {{0}};
    char *out = result.text;
    for (int i = 0; i < length; i++) {
        if (i > (count < 0) && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits.text[i];
    }
    return result;
}

struct quantity quantity_percent(double ratio)
{
    if (!isfinite(ratio))
        return unknown;
    struct quantity result;
    double percent = 100 * ratio;
    int decimals = percent != 0 && fabs(percent) < 0.095 ? 2 : 1;
    g_snprintf(result.text, sizeof result.text, "%.*f%%", decimals, percent);
    return result;
}

struct quantity quantity_share(int64_t part, int64_t whole)
{
    return part == ABSENT || whole <= 0 ? unknown : quantity_percent((double)part / (double)whole);
}

struct quantity quantity_real(double real)
{
    return isfinite(real) ? with_suffix(real, "") : unknown;
}
