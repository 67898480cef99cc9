/* A flame graph as one SVG file, with its root at the top. It needs no script to be read; in a
 * browser a click zooms. Each frame is a nested <svg>, which clips its label. */
#include "lib/base/quantity.h"
#include "render/document/display.h"
#include "render/export/export.h"
#include "render/export/palette.h"

enum {
    WIDTH = 1200,
    HEADING_HEIGHT = 52,
    ROW_HEIGHT = 20,
    /* A frame narrower than a tenth of a pixel is left to a rest. */
    PARTS = 10 * WIDTH,
};

/* svg-zoom.js, which render/page.mk builds into the tool. */
extern const char svg_zoom_js[];

/* Until a zoom makes room. */
#define HIDDEN " visibility=\"hidden\""

static const struct {
    const char *title;
    struct quantity (*show)(int64_t);
} weights[WEIGHT_COUNT] = {
    [WEIGHT_CPU] = {"CPU time", quantity_ns},
    [WEIGHT_GGC] = {"Memory allocated (GGC)", quantity_bytes},
};

static void write_frame(const struct frame *frame, enum weight weight, int64_t left, int64_t whole,
                        FILE *out)
{
    int64_t value = frame->total.of[weight];
    g_autofree char *raw = frame_label(frame);
    g_autofree char *safe = display_safe(raw);
    g_autofree char *name = g_markup_escape_text(safe, -1);
    g_autofree char *label = frame_is_file(frame) ? g_path_get_basename(name) : g_strdup(name);
    fprintf(out, "<svg class=\"frame\" x=\"%.5f%%\" width=\"%.5f%%\" y=\"%zu\" height=\"%d\">",
            100.0 * (double)left / (double)whole, 100.0 * (double)value / (double)whole,
            HEADING_HEIGHT + frame_depth(frame) * ROW_HEIGHT, ROW_HEIGHT);
    fprintf(out, "<title>%s\n%s, %s</title>", name, weights[weight].show(value).text,
            quantity_share(value, whole).text);
    fprintf(out, "<rect width=\"100%%\" height=\"%d\" fill=\"%s\"%s/>", ROW_HEIGHT - 1,
            frame_colour(frame), frame->kind == FRAME_REST ? " fill-opacity=\".5\"" : "");
    /* An edge would hide a narrow frame, and a sliver of a letter is only noise. */
    fprintf(out, "<path d=\"M0 0v%d\" stroke=\"#fff\" stroke-width=\"2\"%s/>", ROW_HEIGHT,
            value < whole / 400 ? HIDDEN : "");
    fprintf(out, "<text x=\"4\" y=\"14\"%s>%s</text></svg>\n", value < whole / 50 ? HIDDEN : "",
            label);
}

static void write_frames(const struct frame *root, enum weight weight, FILE *out)
{
    int64_t left = 0;
    for (const struct frame *frame = root, *next; frame; frame = next) {
        if (frame->total.of[weight] > 0)
            write_frame(frame, weight, left, MAX(1, root->total.of[weight]), out);
        next = frame_walk(frame, root);
        /* A frame's own weight lies to the right of its children. */
        for (; next && frame != next->parent; frame = frame->parent)
            left += frame_own_weight(frame, weight);
    }
}

bool export_flamegraph(const struct load *load, const struct export_options *options, FILE *out,
                       GError **error)
{
    g_autoptr(Stacks) stacks =
        stacks_of_load(load, options->tree, (struct pruning){.parts = PARTS}, error);
    if (!stacks)
        return false;
    const struct frame *root = &stacks->roots[options->tree];
    struct quantity total = weights[options->weight].show(root->total.of[options->weight]);
    size_t depth = 0;
    for (const struct frame *frame = root; frame; frame = frame_walk(frame, root))
        depth = MAX(depth, frame_depth(frame));

    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" fill=\"#1b1f27\""
            " font-family=\"system-ui, sans-serif\" font-size=\"12\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            WIDTH, HEADING_HEIGHT + (depth + 1) * ROW_HEIGHT);
    fprintf(out,
            "<text x=\"4\" y=\"22\" font-size=\"17\" font-weight=\"bold\">%s: %s in %s unit%s"
            "</text>\n<text x=\"4\" y=\"41\" fill=\"#5b6472\">From the top: %s. In a browser, "
            "click a frame to zoom.</text>\n",
            weights[options->weight].title, total.text, quantity_count((int64_t)load->counted).text,
            plural((int64_t)load->counted), tree_legends[options->tree]);
    write_frames(root, options->weight, out);
    fprintf(out, "<script><![CDATA[\n%s]]></script>\n</svg>\n", svg_zoom_js);
    return true;
}
