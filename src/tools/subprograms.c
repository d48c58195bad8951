// Subcommands that are programs of their own, with their own rules.
#include "tools/tools.h"

static Outcome run_subprogram(const Invocation *call, const Match *match, const char *prefix) {
    size_t at = match->operand_indexes.items[0];
    Strings argv = STRINGS(text_concat(prefix, call->argv.items[at]));
    strings_add_all(&argv, strings_from(call->argv, at + 1));
    return invocation_run(invocation_child(call, argv));
}

HANDLER(dotnet_tool) { return run_subprogram(call, match, "dotnet-"); }

HANDLER(cargo_tool) { return run_subprogram(call, match, ""); }

HANDLER(minikube_kubectl) {
    const char *profile = match_value(match, "--profile");
    Strings argv = STRINGS("kubectl", "--context", profile ? profile : "minikube");
    strings_add_all(&argv, match->rest);
    return invocation_run(invocation_child(call, argv));
}
