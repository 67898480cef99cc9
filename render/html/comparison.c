#include "render/html/comparison.h"

#include "render/views/compare/comparison.h"
#include "render/views/report/view.h"

static const char *const outcome_names[] = {
    [OUTCOME_PASS] = "pass",
    [OUTCOME_REGRESSION] = "regression",
    [OUTCOME_INCOMPLETE] = "incomplete",
};

/* How one figure of a unit moved, or that of several. */
struct move {
    const char *unit;
    int64_t old, new, corrected;
};

static int furthest_first(gconstpointer first, gconstpointer second)
{
    const struct move *a = first;
    const struct move *b = second;
    int64_t order = ABS(b->corrected - b->old) - ABS(a->corrected - a->old);
    return ORDER(order, 0);
}

static GArray *moves_of(const struct comparison *comparison, int metric)
{
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(struct move));
    FOR_EACH (const struct pair, pair, comparison->matched) {
        struct move move = {pair->name, pair_value(pair, OLD, metric),
                            pair_value(pair, NEW, metric), pair->corrected.of[metric]};
        if (move.old != ABSENT && move.new != ABSENT &&move.corrected != ABSENT)
            g_array_append_val(moves, move);
    }
    g_array_sort(moves, furthest_first);
    return moves;
}

static void set_move(struct row *row, int metric, const struct move *move)
{
    row_set_change(row, metric, move->old, move->new, move->corrected);
    row_set_metric(row, "delta", metric, move->corrected - move->old);
}

static void add_moves(struct document *document, const struct comparison *comparison, int metric)
{
    enum column_type type = metrics[metric].unit == IN_NS ? COLUMN_NS : COLUMN_BYTES;
    const struct column columns[] = {
        {"unit", "Unit", COLUMN_PATH, 0},
        {"delta", "Difference", type, COLUMN_SIGNED},
        {"corrected_change", "Change", COLUMN_RATIO, COLUMN_SIGNED},
        {"old", "Old", type, 0},
        {"new", "New", type, 0},
        {0},
    };
    struct table *table =
        document_add_table(document, metrics[metric].key, metrics[metric].heading, columns);
    g_autoptr(GArray) moves = moves_of(comparison, metric);
    struct move rest = {0};
    bool is_corrected = false;
    for (guint i = 0; i < moves->len; i++) {
        const struct move *move = &g_array_index(moves, struct move, i);
        is_corrected |= move->corrected != move->new;
        if (i < PAGE_ROWS) {
            struct row *row = table_add_row(table);
            row_set_text(row, "unit", move->unit);
            set_move(row, metric, move);
        } else {
            rest = (struct move){NULL, rest.old + move->old, rest.new + move->new,
                                 rest.corrected + move->corrected};
        }
    }
    if (moves->len > PAGE_ROWS) {
        g_autofree char *name =
            g_strdup_printf("(%s more)", quantity_count(moves->len - PAGE_ROWS).text);
        struct row *row = table_add_rest(table, name);
        if (metrics[metric].total == TOTAL_SUM)
            set_move(row, metric, &rest);
    }
    if (is_corrected)
        table_add_note(table,
                       "Old and New are as measured. The difference and the change leave out "
                       "what the machine's speed, the timing of collections and the number "
                       "of LTO partitions account for.");
}

void encode_comparison(struct encoder *encoder, const struct comparison *comparison)
{
    g_autoptr(Document) document = document_new(NULL, NULL);
    for (int place = 0; place < MAIN_METRIC_COUNT; place++)
        add_moves(document, comparison, main_metrics[place]);
    json_open_object(&encoder->json, "comparison");
    json_write_text(&encoder->json, "outcome", outcome_names[comparison->outcome]);
    encode_tables(encoder, "moves", document);
    json_close(&encoder->json);

    /* Tables name a figure by its heading. */
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        encoder_explain(encoder, GLOSSARY_FIGURE, metrics[metric].key, metrics[metric].heading);
}
