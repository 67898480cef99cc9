#include "plugin/memory/memory.h"

#include "plugin/account/ledger.h"
#include "plugin/account/meter.h"
#include "plugin/arguments.h"
#include "plugin/memory/rss.h"

struct memory memory;

static const char *forced_by;
static int64_t pch_bytes;
static int64_t pch_discarded_bytes;
static int64_t allocated_at_last_collection = UNKNOWN;

static int64_t plus(int64_t a, int64_t b)
{
    return a == UNKNOWN || b == UNKNOWN ? UNKNOWN : a + b;
}

static int64_t minus(int64_t a, int64_t b)
{
    return a == UNKNOWN || b == UNKNOWN ? UNKNOWN : a - b;
}

/* UNKNOWN is below every figure. */
static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

void memory_collection_begins(void)
{
    int64_t before_bytes = heap_used_bytes_before_collection();
    rss_heap_before_collection(before_bytes);
    ledger_settle_aside(WORK_PASSPROF);
    rss_heap_before_collection(before_bytes);
    ledger_count_collection();
    LIST_ADD(memory.collections) = (struct collection){
        .at_ns = meter_now_ns(),
        .before_bytes = before_bytes,
        .after_bytes = UNKNOWN,
        .pass = ledger_account.pass,
        .function = ledger_account.function,
        .trigger = forced_by ? forced_by : "heap",
    };
}

void memory_collection_ends(void)
{
    struct collection *collection = &LIST_LAST(memory.collections);
    collection->wall_ns = ledger_settle_aside(WORK_GC);
    collection->after_bytes = heap_used_bytes();
    allocated_at_last_collection = meter.total.ggc_bytes;
    heap_collection_ended();
    ledger_settle_aside(WORK_PASSPROF);
}

void memory_force_collection(const char *trigger)
{
    forced_by = trigger;
    compiler_collect();
    forced_by = NULL;
}

void memory_pch_load_begins(void)
{
    pch_discarded_bytes = heap_used_bytes();
}

void memory_pch_load_ends(void)
{
    pch_bytes = heap_pch_loaded();
}

struct memory_state memory_state_now(void)
{
    int64_t heap_bytes = heap_used_bytes();
    bool just_collected = allocated_at_last_collection == meter.total.ggc_bytes;
    return (struct memory_state){
        .cost = meter.total,
        .pch_bytes = pch_bytes,
        .pch_discarded_bytes = pch_discarded_bytes,
        .heap_bytes = heap_bytes,
        .live_bytes = just_collected ? heap_bytes : UNKNOWN,
        .mapped_bytes = heap_mapped_bytes(),
        .overhead_bytes = heap_overhead_bytes(heap_bytes),
    };
}

static void rank_allocators(struct allocator *top)
{
    for (size_t i = 0; i < functions.count; i++) {
        const struct function_row *function = functions.items[i];
        int64_t *earlier_bytes = &function->listing->ggc_bytes_at_snapshot;
        struct allocator entrant = {function, function->cost.ggc_bytes - *earlier_bytes};
        *earlier_bytes = function->cost.ggc_bytes;
        for (int place = 0; place < SNAPSHOT_TOP_FUNCTIONS; place++) {
            if (entrant.ggc_bytes > top[place].ggc_bytes) {
                struct allocator displaced = top[place];
                top[place] = entrant;
                entrant = displaced;
            }
        }
    }
}

static int64_t count_objects(const struct size_class *classes)
{
    if (!classes)
        return UNKNOWN;
    int64_t objects = 0;
    for (int i = 0; i < HEAP_SIZE_CLASSES; i++)
        objects += classes[i].objects;
    return objects;
}

void memory_snapshot(const char *name, bool may_collect)
{
    if (arguments.live && may_collect)
        memory_force_collection("snapshot");
    ledger_settle_exactly();
    ledger_flush();

    memory.size_classes = heap_census();
    struct snapshot snapshot = {
        .name = name,
        .state = memory_state_now(),
        .heap_objects = count_objects(memory.size_classes),
        .malloc_bytes = machine_malloc_bytes(),
        .rss_bytes = machine_resident().all_bytes,
    };
    rank_allocators(snapshot.top_functions);
    if (memory.snapshots.count == 0)
        rss_measure_static_data(snapshot.malloc_bytes);
    LIST_ADD(memory.snapshots) = snapshot;
    ledger_settle_aside(WORK_PASSPROF);
}

struct memory_period memory_between(const struct memory_state *from, const struct memory_state *to)
{
    static const struct memory_state process_start;
    if (!from)
        from = &process_start;
    struct memory_period period = {
        .cost = cost_minus(to->cost, &from->cost),
        .pch_bytes = minus(to->pch_bytes, from->pch_bytes),
        .garbage_bytes = minus(to->pch_discarded_bytes, from->pch_discarded_bytes),
        .peak_before_gc_bytes = UNKNOWN,
        .peak_after_gc_bytes = UNKNOWN,
        .max_released_bytes = UNKNOWN,
    };
    for (int64_t i = from->cost.collections; i < to->cost.collections; i++) {
        const struct collection *collection = &memory.collections.items[i];
        int64_t released = minus(collection->before_bytes, collection->after_bytes);
        period.garbage_bytes = plus(period.garbage_bytes, released);
        period.peak_before_gc_bytes = larger(period.peak_before_gc_bytes, collection->before_bytes);
        period.peak_after_gc_bytes = larger(period.peak_after_gc_bytes, collection->after_bytes);
        period.max_released_bytes = larger(period.max_released_bytes, released);
    }
    int64_t gained = plus(period.cost.ggc_bytes, period.pch_bytes);
    int64_t heap_growth = minus(to->heap_bytes, from->heap_bytes);
    period.freed_bytes = minus(minus(gained, period.garbage_bytes), heap_growth);
    return period;
}
