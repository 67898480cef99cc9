/* page/page.html with its style sheets, its script, and the data that the script shows. With a
 * load, the page also has a timeline and a detail for each unit; with a project as well, flame
 * graphs. */
#include "render/html/html.h"

#include <string.h>

#include "render/html/comparison.h"
#include "render/html/page_files.h"
#include "render/html/pictures.h"
#include "render/html/subjects.h"
#include "render/html/units.h"

/* Frames below this part of a flame graph are left to a rest, which bounds the page. */
#define FLAME_PARTS 30000
#define LONGEST_PAUSE_NS (60 * INT64_C(1000000000))

static void add_details_and_pictures(struct encoder *encoder, const struct document *document)
{
    g_autoptr(Schedule) schedule =
        document->load ? schedule_new(document->load, LONGEST_PAUSE_NS) : NULL;
    /* Stacks show all work, which would contradict a report on a part of it. */
    const struct project *project = document->project;
    g_autoptr(Stacks) stacks =
        project && !project_is_narrowed(project)
            ? stacks_new(project, TREE_BIT(TREE_COUNT) - 1, (struct pruning){.parts = FLAME_PARTS})
            : NULL;
    json_open_array(&encoder->json, "details");
    if (document->load) {
        struct subjects subjects = {0};
        follow_subjects(&subjects, document);
        encode_unit_details(encoder, document, &subjects, schedule, stacks);
        subjects_close(&subjects, document->project);
        encode_subjects(encoder, &subjects, document);
        subjects_clear(&subjects);
    }
    json_close(&encoder->json);
    json_open_array(&encoder->json, "trees");
    if (stacks)
        encode_trees(encoder, stacks);
    json_close(&encoder->json);
    if (schedule && schedule->count)
        encode_build(encoder, schedule);
    else
        json_write_text(&encoder->json, "build", NULL);
}

static void encode_page(GString *text, const struct document *document)
{
    struct encoder encoder = encoder_open(text, document->directory);
    write_safe_text(&encoder.json, "command", document->command);
    write_safe_text(&encoder.json, "title", document->title);
    write_safe_text(&encoder.json, "directory", document->directory);
    encode_sentences(&encoder, "lead", document->lead);
    encode_sentences(&encoder, "notes", document->notes);
    encode_colours(&encoder);
    if (document->comparison)
        encode_comparison(&encoder, document->comparison);
    else
        json_write_text(&encoder.json, "comparison", NULL);
    encode_tables(&encoder, "tables", document);
    add_details_and_pictures(&encoder, document);
    encoder_close(&encoder);
}

/* Inside <script>, only `<` can end the element or change how it is read. */
static void write_data(const struct document *document, FILE *out)
{
    g_autoptr(GString) page = g_string_new(NULL);
    encode_page(page, document);
    const char *text = page->str;
    for (const char *bracket; (bracket = strchr(text, '<')); text = bracket + 1) {
        fwrite_unlocked(text, 1, (size_t)(bracket - text), out);
        fputs_unlocked("\\u003c", out);
    }
    fputs(text, out);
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
