#include "unit.h"

#include "base/glob.h"
#include "base/map.h"
#include "base/path.h"
#include "base/process.h"
#include "model/value.h"

TEST(paths_are_cleaned_as_text) {
    assert_string_equal(path_clean("/a//b/./../c/"), "/a/c");
    assert_string_equal(path_clean("/../.."), "/");
    assert_string_equal(path_clean("a/../../b"), "../b");
    assert_string_equal(path_below("/a/b", "/a"), "b");
    assert_null(path_below("/ab", "/a"));
}

TEST(double_star_spans_components) {
    assert_true(glob_match_path("/a/**", "/a"));
    assert_true(glob_match_path("/a/**/c/*.tf", "/a/c/c/main.tf"));
    assert_false(glob_match_path("/a/*", "/a/b/c"));
    assert_false(glob_match_path("/a/**", "/ab"));
}

TEST(maps_agree_with_an_array) {
    enum { KEYS = 200 };
    const char *expected[KEYS] = {0};
    const Map *map = NULL;
    uint32_t seed = 1;
    for (int turn = 0; turn < 3000; turn++) {
        seed = seed * 1664525 + 1013904223;
        unsigned slot = (seed >> 8) % KEYS;
        const char *key = text_format("%u", slot);
        const char *value = seed >> 30 ? key : NULL;
        const Map *next = map_put(map, key, value);
        assert_ptr_equal(map_get(map, key), expected[slot]);
        assert_int_equal(map_differences(map, next).count, value != expected[slot]);
        expected[slot] = value;
        map = next;
    }
    size_t present = 0;
    for (size_t slot = 0; slot < KEYS; slot++)
        present += expected[slot] != NULL;
    assert_int_equal(map_keys(map).count, present);
}

TEST(text_is_made_safe_to_show) {
    assert_string_equal(text_printable("a\033[2J\n\xff\xe2\x80\xae é"),
                        "a\\x1b[2J\\n\\xff\\u202e é");
    assert_string_equal(text_valid_utf8(slice_of("a\xc3(")), "a\xEF\xBF\xBD(");
    assert_string_equal(text_shorten("aéé", 2), "a...");
    assert_string_equal(text_shell_quote("it's"), "'it'\\''s'");
}

TEST(holes_survive_concatenation) {
    const char *value = text_format("--profile=%s-eu", value_unknown("$TEAM"));
    assert_false(value_known(value));
    assert_string_equal(value_show(value), "--profile=$TEAM-eu");
    assert_string_equal(value_known_prefix(value), "--profile=");
    assert_true(value_could_be(value, "--profile=shop-eu"));
    assert_false(value_could_be(value, "--profile=shop-us"));
    assert_false(value_could_be(value, "--region=shop-eu"));
}

TEST(released_memory_comes_back_zeroed) {
    ArenaMark mark = arena_mark();
    memset(arena_alloc(64), 1, 64);
    arena_keep_begin();
    const char *kept = text_copy("kept");
    arena_keep_end();
    arena_release(mark);
    assert_memory_equal(arena_alloc(64), (char[64]){0}, 64);
    assert_string_equal(kept, "kept");
}

TEST(children_are_fed_drained_and_bounded) {
    Slice input = {memset(arena_alloc(1 << 20), 'x', 1 << 20), 1 << 20};
    ProcessResult copied =
        process_run((Process){.argv = STRINGS("cat"), .input = input, .timeout_ms = 20000});
    assert_int_equal(copied.status, 0);
    assert_true(slice_equal(copied.output, input));
    assert_non_null(
        process_run((Process){.argv = STRINGS("sleep", "60"), .timeout_ms = 20}).failure);
    assert_non_null(process_run((Process){.argv = STRINGS("/missing"), .timeout_ms = 20}).failure);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_cleaned_as_text),
        cmocka_unit_test(double_star_spans_components),
        cmocka_unit_test(maps_agree_with_an_array),
        cmocka_unit_test(text_is_made_safe_to_show),
        cmocka_unit_test(holes_survive_concatenation),
        cmocka_unit_test(released_memory_comes_back_zeroed),
        cmocka_unit_test(children_are_fed_drained_and_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
