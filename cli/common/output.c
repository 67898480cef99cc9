#include "cli/common/output.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/common/output_file.h"
#include "cli/common/progress.h"
#include "render/html/html.h"

/* For a file, a pipe or a CI log. */
#define DEFAULT_WIDTH 120
#define MAX_WIDTH 100000

/* The first is the default. */
static const struct format *const formats[] = {
    &text_format, &json_format, &csv_format, &markdown_format, &html_format, NULL,
};

void output_clear(struct output *output)
{
    g_free(output->path);
    g_free(output->format_name);
    g_free(output->top_text);
    g_free(output->width_text);
    g_free(output->format_help);
}

static GPtrArray *offered_formats(const struct output *output)
{
    GPtrArray *offered = g_ptr_array_new();
    for (const struct format *const *format = formats; *format; format++)
        g_ptr_array_add(offered, (gpointer)*format);
    for (const struct format *const *format = output->own_formats; format && *format; format++)
        g_ptr_array_add(offered, (gpointer)*format);
    return offered;
}

const GOptionEntry *output_entries(struct output *output)
{
    g_autoptr(GPtrArray) offered = offered_formats(output);
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < offered->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               ((const struct format *)g_ptr_array_index(offered, i))->name);
    output->format_help = g_string_free(names, FALSE);

    const GOptionEntry entries[] = {
        {"format", 'f', 0, G_OPTION_ARG_FILENAME, (gpointer)&output->format_name,
         output->format_help, "FORMAT"},
        {"top", 'n', 0, G_OPTION_ARG_FILENAME, (gpointer)&output->top_text,
         "Show N rows of each table; 0 is all", "N"},
        {"width", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&output->width_text,
         "Fit text to N columns; 0 shortens nothing", "N"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, (gpointer)&output->path,
         "Write to FILE, whose ending can choose the format", "FILE"},
        {0},
    };
    G_STATIC_ASSERT(sizeof entries == sizeof output->entries);
    return memcpy(output->entries, entries, sizeof entries);
}

static const struct format *choose_format(const struct output *output)
{
    g_autoptr(GPtrArray) offered = offered_formats(output);
    g_autofree char *path = g_ascii_strdown(output->path ? output->path : "", -1);
    const char *name = output->format_name;
    FOR_EACH (const struct format, format, offered)
        if (name ? g_ascii_strcasecmp(name, format->name) == 0
                 : format->extension && g_str_has_suffix(path, format->extension))
            return format;
    return name ? NULL : formats[0];
}

bool output_settle(struct output *output, char **inputs)
{
    output->format = choose_format(output);
    if (!output->format) {
        complain("no format is called '%s': there are %s", output->format_name,
                 output->format_help);
        return false;
    }
    output->top = output->format->default_top;
    output->top_was_given = output->top_text != NULL;
    return (!output->top_text || parse_count("--top", output->top_text, G_MAXINT, &output->top)) &&
           (!output->width_text ||
            parse_count("--width", output->width_text, MAX_WIDTH, &output->width)) &&
           output_file_spares(output->path, inputs);
}

struct style style_for_stream(FILE *stream)
{
    struct style style = {DEFAULT_WIDTH, false};
    const char *columns = g_getenv("COLUMNS");
    const char *no_colour = g_getenv("NO_COLOR");
    guint64 width = 0;
    struct winsize size;
    if (columns && g_ascii_string_to_unsigned(columns, 10, 1, MAX_WIDTH, &width, NULL))
        style.width = (size_t)width;
    else if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        style.width = size.ws_col;
    style.colour = isatty(fileno(stream)) && !(no_colour && *no_colour) &&
                   g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return style;
}

bool output_write(const struct output *output, const struct document *document)
{
    struct output_file file;
    if (!output_file_open(&file, output->path))
        return false;
    struct style style = style_for_stream(file.stream);
    if (output->width_text)
        style.width = output->width ? output->width : 10 * MAX_WIDTH;
    progress_clear();
    output->format->write(document, &style, file.stream);
    return output_file_commit(&file);
}
