#include "tools/load.h"
#include "tools/tools.h"
#include "unit.h"

static const char *const TOOL = "- names: [tool]\n"
                                "  abbreviations: true\n"
                                "  options: {-n --name: value, -f --force: flag, --format: value,\n"
                                "            --color: optional, --arg: pair, --ids: list}\n"
                                "  effect: cloud-write\n"
                                "  reason: r\n"
                                "  rules:\n"
                                "    - {id: run, command: exec, skip: 1, runs: command}\n"
                                "    - {id: forced, command: get, with: [-f], effect: destroy,\n"
                                "       reason: r}\n"
                                "    - {id: read, command: get|describe-*}\n"
                                "    - {id: delete, command: '** delete-*', effect: cloud-delete,\n"
                                "       reason: r, without: ['--dry=|yes']}\n";

// `$` stands for an unknown value.
static const Match *matched(const char *line) {
    const char *error;
    Programs programs = {0};
    assert_true(rules_load(yaml_parse(slice_of(TOOL), &error), &programs, &error));
    return program_match(programs.items,
                         text_split(text_replace(line, "$", value_unknown("X")), " "));
}

static const char *rule_of(const char *line) { return matched(line)->rule->id; }

TEST(options_have_many_spellings) {
    const char *lines[] = {"tool -fn a", "tool -fna", "tool -f -n=a", "tool --na a --forc",
                           "tool --name=b -f --name=a"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const Match *match = matched(lines[i]);
        assert_string_equal(match_value(match, "--name"), "a");
        assert_true(match_has(match, "--force"));
        assert_int_equal(match->operands.count, 0);
    }
}

TEST(an_option_is_not_found_by_its_text) {
    const char *lines[] = {"tool -n -f",         "tool -- -f",         "tool -nf",
                           "tool --force=false", "tool -f --no-force", "tool --for"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_false(match_has(matched(lines[i]), "--force"));
}

TEST(roles_take_their_words) {
    const Match *match = matched("tool --color a --arg k v b --ids 1 2 -f c");
    assert_string_equal(strings_join(match->operands, " "), "a b c");
    assert_string_equal(strings_join(match_values(match, "--arg --ids"), " "), "k v 1 2");
}

TEST(a_command_keeps_its_own_options) {
    const Match *match = matched("tool exec -n a pod -f rm -f -- x");
    assert_string_equal(strings_join(match_command(match), " "), "rm -f -- x");
    assert_string_equal(strings_join(match_command(matched("tool exec pod -- ls")), " "), "ls");
}

TEST(unknown_words_give_the_gravest_reading) {
    assert_string_equal(rule_of("tool $"), "delete");
    assert_string_equal(rule_of("tool a del$"), "delete");
    assert_string_equal(rule_of("tool delete-a --dry=$"), "delete");
    assert_string_equal(rule_of("tool get -$"), "forced");
    assert_string_equal(rule_of("tool get $"), "read");
    assert_string_equal(rule_of("tool describe-$"), "read");
    assert_string_equal(rule_of("tool create-$"), "tool");
}

TEST(unknown_options_may_take_a_word) {
    assert_string_equal(rule_of("tool --new get a"), "read");
    assert_string_equal(rule_of("tool --new x get a"), "read");
    assert_string_equal(rule_of("tool --new get delete-a"), "delete");
    assert_string_equal(rule_of("tool --p 1 --q 2 --r 3 --s 4 --t 5 --u 6 get"), "read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_have_many_spellings),
        cmocka_unit_test(an_option_is_not_found_by_its_text),
        cmocka_unit_test(roles_take_their_words),
        cmocka_unit_test(a_command_keeps_its_own_options),
        cmocka_unit_test(unknown_words_give_the_gravest_reading),
        cmocka_unit_test(unknown_options_may_take_a_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
