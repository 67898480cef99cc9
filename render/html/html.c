/* One self-contained page for any document: page/page.html with its style sheets, its script, and
 * the data that the script shows. With a load, the page also has a timeline and a detail for each
 * unit; with a project as well, flame graphs. For those the records are read again. */
#include <string.h>

#include "render/export/revisit.h"
#include "render/formats/format.h"
#include "render/html/comparison.h"
#include "render/html/details.h"
#include "render/html/page_files.h"
#include "render/html/pictures.h"

/* Frames below this part of a flame graph are left to a rest, which bounds the page. */
#define FLAME_PARTS 30000
#define LONGEST_PAUSE_NS (60 * INT64_C(1000000000))

struct gathering {
    struct project_options options; /* for the sums of one unit */
    struct stacks *stacks;
    struct schedule *schedule;
    struct subjects *subjects;
    struct unit_details *units;
};

static void gather(void *context, struct unit *unit, const struct record *record)
{
    struct gathering *gathering = context;
    g_autoptr(Project) alone = project_new(&gathering->options);
    project_add(alone, unit, record);
    subjects_add_unit(gathering->subjects, alone);
    unit_details_add(gathering->units, unit, record, alone);
    schedule_add_memory(gathering->schedule, unit, record);
    if (gathering->stacks)
        stacks_add(gathering->stacks, unit, record);
}

static void add_pictures(json_object *page, struct encoder *encoder,
                         const struct document *document)
{
    const struct project *project = document->project;
    struct project_options options = project ? project->options : (struct project_options){0};
    options.tables = project ? DETAIL_TABLES : 0;
    /* Stacks show all work, which would contradict a report on a part of it. */
    bool is_whole = project && !options.function_patterns && !options.pass_patterns;
    g_autoptr(Stacks) stacks =
        is_whole ? stacks_new(document->load, TREE_BIT(TREE_COUNT) - 1, FLAME_PARTS) : NULL;
    g_autoptr(Schedule) schedule = schedule_new(document->load, LONGEST_PAUSE_NS);
    struct gathering gathering = {options, stacks, schedule, subjects_new(document),
                                  unit_details_new(document)};

    g_autoptr(GError) error = NULL;
    if (!revisit_all(document->load, gather, &gathering, &error)) {
        g_autofree char *warning =
            g_strdup_printf("The pictures and details are incomplete: %s.", error->message);
        json_object_array_add(json_object_object_get(page, "lead"),
                              encode_text(encoder, warning, COLUMN_PROSE));
    }
    if (stacks)
        json_object_object_add(page, "trees", encode_trees(encoder, stacks));
    if (schedule->count)
        json_object_object_add(page, "build", encode_build(encoder, schedule));
    encode_unit_details(encoder, gathering.units, json_object_object_get(page, "details"));
    encode_subjects(encoder, gathering.subjects, json_object_object_get(page, "details"));
    subjects_free(gathering.subjects);
    unit_details_free(gathering.units);
}

static json_object *encode_page(const struct document *document)
{
    json_object *page = json_object_new_object();
    struct encoder *encoder = encoder_new(page, document->directory);
    add_string(page, "command", document->command);
    add_string(page, "title", document->title);
    add_string(page, "directory", document->directory);
    json_object_object_add(page, "lead", encode_sentences(encoder, document->lead));
    json_object_object_add(page, "notes", encode_sentences(encoder, document->notes));
    json_object_object_add(page, "colours", encode_colours(encoder));
    json_object_object_add(page, "comparison",
                           document->comparison ? encode_comparison(encoder, document->comparison)
                                                : NULL);
    json_object_object_add(page, "tables", encode_tables(encoder, document));
    json_object_object_add(page, "build", NULL);
    add_array(page, "details");
    add_array(page, "trees");
    if (document->load)
        add_pictures(page, encoder, document);
    encoder_free(encoder);
    return page;
}

/* Inside <script>, only `<` can end the element or change how it is read. */
static void write_data(const struct document *document, FILE *out)
{
    json_object *page = encode_page(document);
    const char *text = json_object_to_json_string_ext(page, JSON_C_TO_STRING_NOSLASHESCAPE);
    for (const char *bracket; (bracket = strchr(text, '<')); text = bracket + 1) {
        fwrite(text, 1, (size_t)(bracket - text), out);
        fputs("\\u003c", out);
    }
    fputs(text, out);
    json_object_put(page);
}

/* Puts TEXT in for @NAME@. The page's security policy allows only that text, by @NAME_HASH@. */
static void embed(GString *html, const char *name, const char *text)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize length = sizeof digest;
    g_checksum_update(checksum, (const guchar *)text, -1);
    g_checksum_get_digest(checksum, digest, &length);
    g_autofree char *base64 = g_base64_encode(digest, length);
    g_autofree char *hash = g_strconcat("sha256-", base64, NULL);

    g_autofree char *hash_slot = g_strdup_printf("@%s_HASH@", name);
    g_autofree char *text_slot = g_strdup_printf("@%s@", name);
    g_string_replace(html, hash_slot, hash, 1);
    g_string_replace(html, text_slot, text, 1);
}

static void write_html(const struct document *document, const struct style *style G_GNUC_UNUSED,
                       FILE *out)
{
    g_autoptr(GString) html = g_string_new(page_html);
    embed(html, "STYLE", page_css);
    embed(html, "SCRIPT", page_js);
    g_auto(GStrv) halves = g_strsplit(html->str, "@DATA@", 2);
    fputs(halves[0], out);
    write_data(document, out);
    fputs(halves[1], out);
}

const struct format html_format = {
    .name = "html", .extension = ".html", .default_top = PAGE_ROWS, .write = write_html};
