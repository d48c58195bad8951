// The first line is a command, with spaces between its words. The rest is a list of rules.
#include <stdint.h>

#include "tools/graphql.h"
#include "tools/load.h"
#include "tools/tools.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ArenaMark mark = arena_mark();
    Slice rest = {(const char *)data, size};
    Slice line = {"", 0};
    (void)slice_next_line(&rest, &line);
    Strings argv = text_split(slice_text(line), " ");
    const Program *known = argv.count ? program_find(argv.items[0]) : NULL;
    if (known)
        (void)program_match(known, argv);
    (void)graphql_deletion(slice_text(line));

    const char *error;
    Programs programs = {0};
    const Yaml *list = yaml_parse(rest, &error);
    if (list && rules_load(list, &programs, &error))
        FOR_EACH (program, programs)
            (void)match_has(program_match(program, argv), "-f --force");
    arena_release(mark);
    return 0;
}
