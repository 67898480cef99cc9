#include "plugin/base/paths.h"

#include "plugin/base/map.h"

#include <libiberty.h>
#include <stdlib.h>
#include <string.h>

struct directory {
    const char *spelling;
    const char *resolved; /* without the last slash, so empty for the root */
};

/* Removes `.`, `..` and repeated slashes from an absolute path, in place. */
static char *without_dots(char *path)
{
    char *end = path;
    for (const char *part = path; *(part += strspn(part, "/"));) {
        size_t length = strcspn(part, "/");
        if (length == 2 && strncmp(part, "..", 2) == 0) {
            while (end > path && *--end != '/')
                ;
        } else if (length != 1 || part[0] != '.') {
            *end++ = '/';
            memmove(end, part, length);
            end += length;
        }
        part += length;
    }
    *end = '\0';
    return path;
}

/* Hundreds of headers lie in a few directories, and realpath() costs a system call per level. */
static const char *resolved_directory(const char *spelling)
{
    static struct map directories;
    struct directory *directory = map_by_string(&directories, spelling, sizeof *directory);
    if (!directory->resolved) {
        char *real = realpath(spelling[0] ? spelling : ".", NULL);
        if (!real) {
            const char *base = spelling[0] == '/' || !getpwd() ? "" : getpwd();
            real = concat(base, "/", spelling, NULL);
        }
        directory->resolved = without_dots(real);
    }
    return directory->resolved;
}

char *path_normalised(const char *path)
{
    const char *name = lbasename(path);
    char *spelling = xstrndup(path, (size_t)(name - path));
    char *normalised = concat(resolved_directory(spelling), "/", name, NULL);
    free(spelling);
    return normalised;
}

char *path_relative(const char *path, const char *directory)
{
    char *from = concat(directory, strcmp(directory, "/") == 0 ? "" : "/", NULL);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == path[i]; i++)
        if (from[i] == '/')
            shared = i + 1;

    char *relative = xstrdup(path + shared);
    for (const char *slash = from + shared; (slash = strchr(slash, '/')); slash++)
        relative = reconcat(relative, "../", relative, NULL);
    free(from);
    return relative;
}
