#include "cli/common/output.h"
#include "lib/advice/glossary/glossary.h"
#include "render/views/explanation.h"

static enum exit_status complain_of_unknown(const char *name)
{
    g_auto(GStrv) similar = glossary_suggest(name);
    if (!*similar)
        return complain("nothing is called '%.80s': `passprof explain` lists the names", name);
    g_autofree char *list = g_strjoinv("', '", similar);
    return complain("nothing is called '%.80s': did you mean '%s'?", name, list);
}

/* WORDS are one name, typed with or without quotes, or else a name each. NULL after a complaint. */
static GArray *look_up(char **words)
{
    if (!*words)
        return glossary_all();
    g_autofree char *name = g_strjoinv(" ", words);
    g_autoptr(GArray) matches = glossary_search(name);
    if (matches->len > 0)
        return g_steal_pointer(&matches);
    for (char **word = words; *word; word++) {
        g_autoptr(GArray) more = glossary_search(*word);
        if (more->len == 0) {
            g_auto(GStrv) similar = glossary_suggest(name);
            complain_of_unknown(*similar ? name : *word);
            return NULL;
        }
        g_array_append_vals(matches, more->data, more->len);
    }
    return g_steal_pointer(&matches);
}

static enum exit_status run(char **argv)
{
    g_auto(Output) output = {0};
    gboolean all = FALSE;
    const GOptionEntry entries[] = {
        {"all", 0, 0, G_OPTION_ARG_NONE, &all, "Without a NAME, print every entry in full", NULL},
        {0},
    };
    g_auto(GStrv) words =
        command_parse(&explain_command, argv, entries, output_entries(&output), NULL);
    if (!words || !output_settle(&output, (char *[]){NULL}))
        return EXIT_TROUBLE;
    g_autoptr(GArray) matches = look_up(words);
    if (!matches)
        return EXIT_TROUBLE;
    if (output.top_was_given && output.top)
        g_array_set_size(matches, MIN(matches->len, output.top));
    g_autoptr(Document) document =
        *words || all ? explanation_document(matches) : explanation_index_document(matches);
    return output_write(&output, document) ? EXIT_FINE : EXIT_TROUBLE;
}

const struct command explain_command = {
    .name = "explain",
    .operands = "[NAME...]",
    .summary = "Say what a pass, phase or figure is, and what to try",
    .description = "NAME is a phase, pass, figure, status or problem from any report, or a row of\n"
                   "GCC's -ftime-report. Letter case and punctuation do not matter. Without a\n"
                   "NAME, lists them all.",
    .examples = "  passprof explain tree-fre3\n"
                "  passprof explain peak_rss_bytes\n"
                "  passprof explain parser struct body\n",
    .min_operands = 0,
    .max_operands = -1,
    .run = run,
};
