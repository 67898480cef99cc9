#include "render/export/export.h"

#include "cli/common/input.h"
#include "cli/common/output_file.h"
#include "cli/common/progress.h"
#include "lib/base/quantity.h"

#define DEFAULT_MIN_DURATION_NS 100000

/* These three lists are in step. */
static const char *const format_names[] = {"trace", "folded", "flamegraph", NULL};
static const char *const extensions[] = {".json", ".folded", ".svg", NULL};
static exporter *const exporters[] = {export_trace, export_folded, export_flamegraph};

static const char *const weight_names[] = {[WEIGHT_CPU] = "cpu", [WEIGHT_GGC] = "ggc", NULL};

typedef struct request {
    char *format, *path, *tree, *weight, *min_duration;
} Request;

static void request_clear(struct request *request)
{
    g_free(request->format);
    g_free(request->path);
    g_free(request->tree);
    g_free(request->weight);
    g_free(request->min_duration);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

/* The index of TEXT in NAMES, or -1 after a complaint. */
static int choose(const char *option, const char *text, const char *const *names)
{
    for (int i = 0; text && names[i]; i++)
        if (g_ascii_strcasecmp(text, names[i]) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    if (text)
        complain("%s cannot be '%s', only one of %s", option, text, list);
    else
        complain("export needs %s with one of %s", option, list);
    return -1;
}

static exporter *choose_exporter(const struct request *request)
{
    g_autofree char *path = g_ascii_strdown(request->path ? request->path : "", -1);
    for (size_t i = 0; !request->format && extensions[i]; i++)
        if (g_str_has_suffix(path, extensions[i]))
            return exporters[i];
    int format = choose("--format", request->format, format_names);
    return format < 0 ? NULL : exporters[format];
}

static bool choose_options(const struct request *request, bool is_trace,
                           struct export_options *options)
{
    if (is_trace ? request->tree || request->weight : request->min_duration != NULL) {
        complain(is_trace ? "--tree and --weight are for the formats folded and flamegraph"
                          : "--min-duration is for the format trace");
        return false;
    }
    int tree = request->tree ? choose("--tree", request->tree, tree_names) : TREE_UNITS;
    int weight = request->weight ? choose("--weight", request->weight, weight_names) : WEIGHT_CPU;
    *options = (struct export_options){tree, weight, DEFAULT_MIN_DURATION_NS};
    if (request->min_duration &&
        !quantity_parse_ns(request->min_duration, &options->min_duration_ns)) {
        complain("--min-duration takes a time such as 500us or 2ms, not '%s'",
                 request->min_duration);
        return false;
    }
    return tree >= 0 && weight >= 0;
}

static bool write_export(exporter *export, const struct load *load,
                         const struct export_options *options, const char *path)
{
    struct output_file file;
    if (!output_file_open(&file, path))
        return false;
    g_autoptr(GError) error = NULL;
    bool exported = export(load, options, file.stream, &error);
    progress_clear();
    if (exported)
        return output_file_commit(&file);
    output_file_abandon(&file);
    complain("%s", error->message);
    return false;
}

static enum exit_status run(char **argv)
{
    g_auto(Request) request = {0};
    g_auto(Input) input = {0};
    const GOptionEntry entries[] = {
        {"format", 'f', 0, G_OPTION_ARG_FILENAME, (gpointer)&request.format,
         "trace, folded, flamegraph", "FORMAT"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, (gpointer)&request.path,
         "Write to FILE; .json, .folded or .svg chooses the format", "FILE"},
        {"tree", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&request.tree,
         "Stack by units (the default), phases, functions or includes", "TREE"},
        {"weight", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&request.weight,
         "Weigh stacks by cpu (the default) or by ggc, the bytes allocated", "WEIGHT"},
        {"min-duration", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&request.min_duration,
         "Leave shorter spans out of a trace (default: 100us)", "TIME"},
        {0},
    };
    g_auto(GStrv) paths =
        command_parse(&export_command, argv, entries, input_entries(&input, true), NULL);
    exporter *export = paths ? choose_exporter(&request) : NULL;
    struct export_options options;
    if (!export || !choose_options(&request, export == export_trace, &options) ||
        !output_file_spares(request.path, paths))
        return EXIT_TROUBLE;

    g_autoptr(Load) load = input_load(&input, paths, &summary_digester);
    if (!load)
        return EXIT_TROUBLE;
    input_mention_problems(load);
    size_t unfinished = load->units->len - load->counted;
    if (export != export_trace && unfinished)
        complain("unfinished compiles are left out, %zu in all: `passprof report` lists them",
                 unfinished);
    if (export == export_trace ? load->units->len == 0 : load->counted == 0)
        return EXIT_TROUBLE;
    return write_export(export, load, &options, request.path) ? input_status(load) : EXIT_TROUBLE;
}

const struct command export_command = {
    .name = "export",
    .operands = "--format FORMAT PATH...",
    .summary = "Write a timeline for Perfetto, folded stacks, or a flame graph",
    .description = "A trace is the build over time, for Perfetto or chrome://tracing. Folded\n"
                   "stacks are for speedscope and flamegraph.pl. A flamegraph is an SVG file for\n"
                   "a browser. For one page with all of these, use `report --format html`.",
    .examples = "  passprof export --format trace build/ -o trace.json\n"
                "  passprof export --format folded --weight ggc build/ > memory.folded\n"
                "  passprof export --tree includes build/ -o includes.svg\n",
    .min_operands = 1,
    .max_operands = -1,
    .run = run,
};
