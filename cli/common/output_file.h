/* Standard output, or a file that is replaced only once its successor is whole. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

struct output_file {
    FILE *stream;
    const char *name;
    char *target, *temporary; /* NULL if the stream is the destination itself */
};

/* PATH is NULL or "-" for standard output. Complains if it fails. One can be open at a time. */
bool output_file_open(struct output_file *file, const char *path);

/* Puts the file in place. If any write failed it complains, and leaves the old file as it was. */
bool output_file_commit(struct output_file *file);

void output_file_abandon(struct output_file *file);

/* False, after a complaint, if PATH (which may be NULL) is one of INPUTS, which ends in NULL. */
bool output_file_spares(const char *path, char **inputs);
