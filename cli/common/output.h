/* --format, --top, --width and -o, for every command that writes a document. */
#pragma once

#include "cli/common/command.h"
#include "render/formats/format.h"

/* Declare it as `g_auto(Output) output = {0};`. */
typedef struct output {
    /* Formats that only this command offers, ending in NULL. Set it before output_entries(). */
    const struct format *const *own_formats;

    /* Set by output_settle(). */
    const struct format *format;
    size_t top; /* 0 for all */
    bool top_was_given;

    char *path, *format_name, *top_text, *width_text, *format_help;
    size_t width;
    GOptionEntry entries[5];
} Output;

void output_clear(struct output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Output, output_clear)

/* For command_parse(). */
const GOptionEntry *output_entries(struct output *output);

/* Checks the options, and that -o names none of INPUTS. Complains if it fails. */
bool output_settle(struct output *output, char **inputs);

/* Complains if it fails. */
bool output_write(const struct output *output, const struct document *document);

/* How wide text for STREAM should be, and whether it may have colour. */
struct style style_for_stream(FILE *stream);
