#include "tools/tools.h"

// `dotnet ef ...` starts the program `dotnet-ef`.
HANDLER(dotnet_tool) {
    size_t at = match->operand_indexes.items[0];
    Strings argv = STRINGS(text_concat("dotnet-", call->argv.items[at]));
    strings_add_all(&argv, strings_from(call->argv, at + 1));
    return invocation_run(invocation_child(call, argv));
}
