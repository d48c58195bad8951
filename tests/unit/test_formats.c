#include "unit.h"

#include "base/toml.h"
#include "host/dotenv.h"

static const char *toml_error(const char *text) {
    const char *error = NULL;
    assert_null(toml_parse(slice_of(text), &error));
    return error;
}

TEST(toml_reads_tables_strings_and_arrays) {
    const char *error;
    const Yaml *root = toml_parse(slice_of("\xEF\xBB\xBF# note\r\n"
                                           "a.'b c' = \"\\u00e9\\t\" # note\r\n"
                                           "[[hook]]\nrun = '''\nx\\y'''\n"
                                           "[[hook]]\nrun = \"\"\"a \\\n   b\"\"\"\"\n"
                                           "[hook.more]\nlist = [\n 1, # one\n {on = true},\n]\n"),
                                  &error);
    assert_string_equal(yaml_get_text(yaml_get(root, "a"), "b c"), "\xC3\xA9\t");
    const Yaml *hooks = yaml_get(root, "hook");
    assert_string_equal(yaml_get_text(yaml_at(hooks, 0), "run"), "x\\y");
    assert_string_equal(yaml_get_text(yaml_at(hooks, 1), "run"), "a b\"");
    const Yaml *list = yaml_get(yaml_get(yaml_at(hooks, 1), "more"), "list");
    assert_string_equal(yaml_get_text(yaml_at(list, 1), "on"), "true");
    assert_int_equal(list->line, 10);
}

TEST(toml_errors_name_the_line) {
    assert_string_equal(toml_error("a = 1\na = 2\n"), "line 2: a is defined twice");
    assert_string_equal(toml_error("a = \"x\nb = 1"), "line 1: a string is not closed");
    assert_string_equal(toml_error("a = 1\n[a.b]\n"), "line 2: a is not a table");
    assert_string_equal(toml_error("a = [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[["),
                        "line 1: nested too deeply");
}

TEST(dotenv_reads_what_people_type) {
    Env env = dotenv_parse(env_with((Env){0}, "KEPT", "old"),
                           "\xEF\xBB\xBFHOST = db # note\r\n"
                           "# HOST=other\n"
                           "export URL=\"pg://${HOST}/${NAME:-shop}#x\"\n"
                           "RAW='$HOST\nnext'\nKEPT=new\nEMPTY=\nFAR=$MISSING\n",
                           false);
    assert_string_equal(env_get(env, "URL"), "pg://db/shop#x");
    assert_string_equal(env_get(env, "RAW"), "$HOST\nnext");
    assert_string_equal(env_get(env, "KEPT"), "old");
    assert_string_equal(env_get(env, "EMPTY"), "");
    assert_false(value_known(env_get(env, "FAR")));
    assert_string_equal(env_get(dotenv_parse(env, "KEPT=new", true), "KEPT"), "new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(toml_reads_tables_strings_and_arrays),
        cmocka_unit_test(toml_errors_name_the_line),
        cmocka_unit_test(dotenv_reads_what_people_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
