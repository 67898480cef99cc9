/* The output formats. To add one, write a file that defines its struct format, and name that in
 * cli/common/output.c. */
#pragma once

#include <stdio.h>

#include "render/document/document.h"

struct style {
    size_t width; /* in terminal columns */
    bool colour;
};

struct format {
    const char *name;
    const char *extension; /* `-o FILE` with this ending chooses the format */
    size_t default_top;    /* how many rows a table has without --top; 0 for all */
    bool is_brief;         /* people read it from top to bottom, so a command shows what matters */
    /* The caller checks OUT for errors. */
    void (*write)(const struct document *document, const struct style *style, FILE *out);
    bool is_for_machines; /* it reads rows only through table_visit_rows() */
};

extern const struct format text_format, json_format, csv_format, markdown_format;
