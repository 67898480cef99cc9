/* Records that `embed` stored in objects, and in the members of archives. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct embedded_visitor {
    void *context;
    /* For each record. MEMBER is NULL outside an archive. */
    void (*record)(void *context, const char *member, const char *text, size_t length);
    /* For each object that has none, though it is one unit that GCC compiled. May be NULL. */
    void (*unmeasured)(void *context, const char *member);
};

/* A file of any other type has no records. Returns false, with errno, if it cannot be opened. */
bool embedded_visit(const char *path, const struct embedded_visitor *visitor);

bool is_object_or_archive(const char *path);
