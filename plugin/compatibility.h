/* Whether this build of the plugin may run in the compiler that has loaded it.
 *
 * The plugin writes into GCC's tables of hooks, and even a point release can move those. So the
 * compiler must come from the same sources and have the same target. GCC's own check also wants
 * the same configure line, and so fails after a distribution's rebuild. Here a rebuild passes,
 * unless a patch in it has resized one of the tables or taken a symbol away.
 *
 * Both checks say on standard error why not, and use only libc: nothing else can be trusted yet. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct compiler_identity {
    const char *version;
    const char *date; /* of its sources: all snapshots between two releases share a version */
    const char *configuration; /* the arguments of GCC's configure */
};

/* One of GCC's variables, as the headers that the plugin was built with describe it. */
struct compiler_table {
    const char *name;
    size_t size;
};

/* TABLES ends in one without a name. */
bool compatibility_check_layout(const struct compiler_identity *built_for,
                                const struct compiler_identity *running,
                                const struct compiler_table *tables, const char *plugin_path);

/* The adapter's references are weak, so one that the compiler lacks is null. */
struct needed_symbol {
    const char *name;
    const void *address;
    bool only_for_cxx;
};

/* Made by needed-symbols.awk. It ends in one without a name. */
extern const struct needed_symbol needed_symbols[];

bool compatibility_check_symbols(const struct needed_symbol *symbols, bool is_cxx,
                                 const char *plugin_path);
