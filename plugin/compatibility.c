#include "plugin/compatibility.h"

#include "plugin/base/executable.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TARGET = 100 };

static __attribute__((format(printf, 2, 3))) bool refuse(const char *plugin_path, const char *why,
                                                         ...)
{
    const char *program = program_invocation_short_name;
    const char *driver = getenv("COLLECT_GCC");
    (void)fprintf(stderr, "%s: error: %s ", program, plugin_path);
    va_list values;
    va_start(values, why);
    (void)vfprintf(stderr, why, values);
    va_end(values);
    (void)fprintf(
        stderr, "\n%s: note: build passprof for this compiler with: make GCC=%s BUILD=DIRECTORY\n",
        program, driver ? driver : "COMPILER");
    return false;
}

static void find_target(const struct compiler_identity *compiler, char target[LONGEST_TARGET])
{
    const char *option = strstr(compiler->configuration, "--target=");
    const char *value = option ? option + strlen("--target=") : "native";
    (void)snprintf(target, LONGEST_TARGET, "%.*s", (int)strcspn(value, " '\""), value);
}

bool compatibility_check_layout(const struct compiler_identity *built_for,
                                const struct compiler_identity *running,
                                const struct compiler_table *tables, const char *plugin_path)
{
    char built_target[LONGEST_TARGET];
    char running_target[LONGEST_TARGET];
    find_target(built_for, built_target);
    find_target(running, running_target);
    if (strcmp(built_for->version, running->version) != 0 ||
        strcmp(built_for->date, running->date) != 0 || strcmp(built_target, running_target) != 0)
        return refuse(plugin_path, "was built for GCC %s %s (%s), but this is GCC %s %s (%s)",
                      built_for->version, built_for->date, built_target, running->version,
                      running->date, running_target);

    bool has_evidence = strcmp(built_for->configuration, running->configuration) == 0;
    for (const struct compiler_table *table = tables; table->name; table++) {
        size_t size = executable_symbol_size(table->name);
        if (size && size != table->size)
            return refuse(plugin_path,
                          "was built for a GCC %s whose %s has %zu bytes, but this one's has %zu",
                          built_for->version, table->name, table->size, size);
        has_evidence |= size != 0;
    }
    return has_evidence ||
           refuse(plugin_path, "was built for a GCC %s that is configured differently",
                  built_for->version);
}

bool compatibility_check_symbols(const struct needed_symbol *symbols, bool is_cxx,
                                 const char *plugin_path)
{
    for (const struct needed_symbol *symbol = symbols; symbol->name; symbol++)
        if (!symbol->address && (is_cxx || !symbol->only_for_cxx))
            return refuse(plugin_path, "needs the symbol %s, which this compiler lacks",
                          symbol->name);
    return true;
}
