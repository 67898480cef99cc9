#include <stdlib.h>
#include <string.h>

#include "cli/common/output.h"
#include "cli/common/screen.h"
#include "render/views/activity_table.h"

#define KEYS "q quits. Sort by: t elapsed time, m memory, s time in step."

static const struct order {
    const char *name;
    char key;
    enum activity_order order;
} orders[] = {
    {"elapsed", 't', ORDER_BY_ELAPSED},
    {"rss", 'm', ORDER_BY_RSS},
    {"step", 's', ORDER_BY_STEP},
};

struct watch {
    char **paths;
    enum activity_order order;
    size_t limit;
    int interval_ms;
};

static struct document *look(const struct watch *watch, GError **error)
{
    g_autoptr(Activity) activity =
        activity_read((const char *const *)watch->paths, watch->order, error);
    return activity ? activity_document(activity, watch->limit) : NULL;
}

static void draw(const struct watch *watch, size_t width)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = look(watch, &error);
    if (!document) { /* a clean build may remove the directory for a moment */
        document = document_new("top", NULL);
        document_add_lead(document, "%s", error->message);
    }
    struct style style = style_for_stream(stdout);
    style.width = width ? width : screen_size().columns;
    char *text = NULL;
    size_t length = 0;
    FILE *frame = open_memstream(&text, &length);
    if (!frame)
        return;
    text_format.write(document, &style, frame);
    if (fclose(frame) == 0)
        screen_show(text, KEYS);
    free(text);
}

static void watch_live(struct watch *watch, size_t width)
{
    screen_open();
    for (int key = 0; key != 'q' && key != SCREEN_GONE;) {
        for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
            if (key == orders[i].key)
                watch->order = orders[i].order;
        draw(watch, width);
        key = screen_wait(watch->interval_ms);
    }
    screen_close();
}

static bool settle_order(struct watch *watch, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (g_ascii_strcasecmp(name, orders[i].name) == 0) {
            watch->order = orders[i].order;
            return true;
        }
    complain("cannot sort by '%s', only by elapsed, rss or step", name);
    return false;
}

static enum exit_status run(char **argv)
{
    g_auto(Output) output = {0};
    g_autofree char *sort = NULL;
    gboolean once = FALSE;
    double seconds = 1;
    const GOptionEntry entries[] = {
        {"once", 0, 0, G_OPTION_ARG_NONE, &once, "Print once, even on a terminal", NULL},
        {"interval", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, "Refresh every SECONDS (default 1)",
         "SECONDS"},
        {"sort", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&sort,
         "Sort by elapsed (default), rss or step", "FIGURE"},
        {0},
    };
    g_auto(GStrv) paths = command_parse(&top_command, argv, entries, output_entries(&output), NULL);
    if (!paths || !output_settle(&output, paths))
        return EXIT_TROUBLE;
    if (!(seconds >= 0.1 && seconds <= 3600))
        return complain("--interval takes a number of seconds from 0.1 to 3600");
    struct watch watch = {paths, ORDER_BY_ELAPSED, output.top_was_given ? output.top : 0,
                          (int)(seconds * 1000)};
    if (sort && !settle_order(&watch, sort))
        return EXIT_TROUBLE;

    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = look(&watch, &error);
    if (!document)
        return complain("%s", error->message);
    if (once || output.path || output.format != &text_format || !screen_is_available())
        return output_write(&output, document) ? EXIT_FINE : EXIT_TROUBLE;
    watch_live(&watch, output.width);
    return EXIT_FINE;
}

const struct command top_command = {
    .name = "top",
    .operands = "PATH...",
    .summary = "Show what the running compilers are doing right now",
    .description = "Shows each compiler that is at work under a PATH: its time, memory, pass and\n"
                   "function. On a terminal the view is live, and q ends it. Otherwise it is\n"
                   "printed once.",
    .examples = "  passprof top build/\n"
                "  passprof top build/ --once --sort rss\n",
    .min_operands = 1,
    .max_operands = -1,
    .run = run,
};
