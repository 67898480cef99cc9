/* The test compiles of autoconf, CMake and Meson. The plugin writes no record for them, and the
 * tool does not miss one. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* conftest, conftest.o, conftest2.o, and conftest-a.c for one source of a program. */
static inline bool is_autoconf_probe(const char *name)
{
    const char *stem = "conftest";
    if (strncmp(name, stem, strlen(stem)) != 0)
        return false;
    name += strlen(stem);
    return strchr(".-", name[strspn(name, "0123456789")]) != NULL;
}

/* PATH is the absolute path of an object or a program. */
static inline bool is_build_system_probe(const char *path)
{
    static const char *const scratch_directories[] = {
        "/CMakeFiles/CMakeTmp/",
        "/CMakeFiles/CMakeScratch/",
        "/CMakeFiles/_CMakeLTOTest-",
        "/meson-private/",
    };
    for (size_t i = 0; i < sizeof scratch_directories / sizeof *scratch_directories; i++)
        if (strstr(path, scratch_directories[i]))
            return true;
    /* CMakeFiles/3.25.1/CompilerIdC/, but not a target's CMakeFiles/NAME.dir/. */
    const char *cmake = strstr(path, "/CMakeFiles/");
    if (cmake && strstr(cmake, "/CompilerId") && !strstr(cmake, ".dir/"))
        return true;
    const char *slash = strrchr(path, '/');
    return is_autoconf_probe(slash ? slash + 1 : path);
}
