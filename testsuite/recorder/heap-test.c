/* A collector whose layout is not one of those we know gives less, and never a crash. */
#include "fake-compiler.h"

#include "plugin/account/cost.h"
#include "plugin/memory/heap.h"

#include <stdio.h>
#include <unistd.h>

enum { USED = 640, OBJECT = 64, ENTRY_WORDS = 16 };

/* GCC's `G`, and its one page, as words. */
static uintptr_t globals[40];
static uintptr_t entry[ENTRY_WORDS];
static uintptr_t *entries[] = {entry};

/* EXTRA_WORDS lie before the page's address: none until GCC 15, one in GCC 16. */
static void lay_out(size_t extra_words)
{
    size_t page = (size_t)getpagesize();
    const uintptr_t counters[] = {page, (uintptr_t)g_bit_nth_lsf(page, -1), USED, 0, page};
    memset(globals, 0, sizeof globals);
    memcpy(globals + 3, counters, sizeof counters);
    globals[12] = (uintptr_t)stdout;
    memcpy(globals + 15, &(unsigned){1}, sizeof(unsigned));
    globals[16] = (uintptr_t)entries;

    memset(entry, 0, sizeof entry);
    entry[2] = page;
    entry[3 + extra_words] = 16 * page;
    const unsigned short depth_and_free[] = {0, (unsigned short)((page - USED) / OBJECT)};
    memcpy(entry + 5 + extra_words, depth_and_free, sizeof depth_and_free);
    entries[0] = entry;
}

static void find(void)
{
    heap_find_in(globals, sizeof globals, USED);
}

static void known_layouts(void)
{
    for (size_t extra_words = 0; extra_words <= 1; extra_words++) {
        lay_out(extra_words);
        find();
        g_assert_cmpint(heap_used_bytes_before_collection(), ==, USED);
        g_assert_cmpint(heap_census()[0].objects, ==, USED / OBJECT);
    }
}

static void assert_only_counters(void)
{
    find();
    g_assert_cmpint(heap_used_bytes(), ==, USED);
    g_assert_cmpint(heap_used_bytes_before_collection(), ==, UNKNOWN);
    g_assert_null(heap_census());
}

static void unknown_entry_layout(void)
{
    lay_out(3);
    assert_only_counters();
}

static void wild_pointers(void)
{
    lay_out(0);
    entries[0] = (uintptr_t *)8;
    assert_only_counters();
    globals[16] = 8;
    assert_only_counters();
}

static void walk_disagrees_with_counter(void)
{
    lay_out(0);
    entry[5] = 0;
    assert_only_counters();
}

static void no_counters(void)
{
    lay_out(0);
    heap_find_in(globals, sizeof globals, USED + 1);
    g_assert_cmpint(heap_used_bytes(), ==, UNKNOWN);
    g_assert_cmpint(heap_overhead_bytes(0), ==, UNKNOWN);
}

static void check_nulls_have_reasons(void)
{
    fake_work(1000, 5000);
    fake_collection(10);
    json_object *record = fake_finish();
    json_object *value = record;
    g_assert_cmpint(json_pointer_get(record, "/memory/garbage_bytes", &value), ==, 0);
    g_assert_null(value);
    g_assert_cmpint(json_pointer_get(record, "/unavailable/0/figure", &value), ==, 0);
    g_assert_cmpstr(json_object_get_string(value), ==, "heap_bytes");
    g_assert_cmpint(total(record, "ggc_bytes"), ==, 5000);
    g_assert_cmpint(total(record, "collections"), ==, 1);
}

static void record_without_counters(void)
{
    no_counters();
    fake_compile(check_nulls_have_reasons);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/known_layouts", known_layouts);
    g_test_add_func("/unknown_entry_layout", unknown_entry_layout);
    g_test_add_func("/wild_pointers", wild_pointers);
    g_test_add_func("/walk_disagrees_with_counter", walk_disagrees_with_counter);
    g_test_add_func("/record_without_counters", record_without_counters);
    return g_test_run();
}
