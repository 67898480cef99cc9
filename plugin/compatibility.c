#include "plugin/compatibility.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TARGET = 100 };

/* Empty for a native compiler that was configured without --target. */
static void find_target(const struct compiler_identity *compiler, char target[LONGEST_TARGET])
{
    const char *option = strstr(compiler->configuration, "--target=");
    const char *value = option ? option + strlen("--target=") : "";
    (void)snprintf(target, LONGEST_TARGET, "%.*s", (int)strcspn(value, " '\""), value);
}

bool compatibility_check(const struct compiler_identity *built_for,
                         const struct compiler_identity *running, const char *plugin_path)
{
    char built_target[LONGEST_TARGET];
    char running_target[LONGEST_TARGET];
    find_target(built_for, built_target);
    find_target(running, running_target);
    long major = strtol(running->version, NULL, 10);
    if (major == strtol(built_for->version, NULL, 10) && strcmp(built_target, running_target) == 0)
        return true;

    const char *driver = getenv("COLLECT_GCC");
    (void)fprintf(stderr,
                  "%s: error: %s was built for GCC %s (%s), but this is GCC %s (%s)\n"
                  "%s: note: build passprof for this compiler with: make GCC=%s BUILD=build-%ld\n",
                  program_invocation_short_name, plugin_path, built_for->version,
                  built_target[0] ? built_target : "native", running->version,
                  running_target[0] ? running_target : "native", program_invocation_short_name,
                  driver ? driver : "COMPILER", major);
    return false;
}
