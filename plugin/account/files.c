#include "plugin/account/files.h"

#include "plugin/account/cost.h"
#include "plugin/base/map.h"
#include "plugin/base/paths.h"

#include <libiberty.h>
#include <stdlib.h>
#include <unistd.h>

struct file {
    const char *name;
    int64_t number; /* its index plus one, so that a new row has none */
};

file_list files;

static char *real_name(const char *spelling)
{
    if (spelling[0] == '<') /* <built-in>, <command-line>, <stdin> */
        return xstrdup(spelling);
    if (!spelling[0])
        return xstrdup("<stdin>");
    char target;
    char *real = readlink(spelling, &target, 1) > 0 ? realpath(spelling, NULL) : NULL;
    return real ? real : path_normalised(spelling);
}

int64_t files_index(const char *spelling)
{
    static struct map by_spelling;
    static struct map by_real_name;
    if (!spelling)
        return UNKNOWN;

    struct file *spelled = map_by_string(&by_spelling, spelling, sizeof *spelled);
    if (!spelled->number) {
        char *name = real_name(spelling);
        struct file *real = map_by_string(&by_real_name, name, sizeof *real);
        free(name);
        if (!real->number) {
            LIST_ADD(files) = real->name;
            real->number = (int64_t)files.count;
        }
        spelled->number = real->number;
    }
    return spelled->number - 1;
}
