/* The record's `files`: each source file once, however its path was spelled. */
#pragma once

#include "plugin/base/list.h"

#include <stdint.h>

typedef LIST(const char *) file_list;
extern file_list files;

/* UNKNOWN for NULL. */
int64_t files_index(const char *spelling);
