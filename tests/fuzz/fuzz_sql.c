#include <stdint.h>

#include "recipes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The first byte picks what reads the rest.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const commands[] = {
        "psql -f input",
        "mysql -e \\.input",
        "sqlcmd -i input",
        "sqlite3 a.db -init input",
        "cqlsh -f input",
        "sqlplus a @input",
        "alembic -c input upgrade head",
        "knex --knexfile input migrate:up",
    };
    if (size)
        fuzz_recipes(commands[data[0] % COUNT_OF(commands)], "input",
                     (Slice){(const char *)data + 1, size - 1});
    return 0;
}
