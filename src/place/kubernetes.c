#include "base/path.h"
#include "base/yaml.h"
#include "host/overlay.h"
#include "place/identity_files.h"
#include "place/sources.h"

typedef struct {
    VEC(const Yaml *) files;
    const char *current;
    const char *current_source;
} Kubeconfig;

// Of several files, the first that sets a value wins.
static Kubeconfig read_kubeconfig(const Invocation *call) {
    Kubeconfig kubeconfig = {0};
    Strings paths = text_split(identity_path(call, "KUBECONFIG", ".kube/config"), ":");
    FOR_EACH (path, paths) {
        Slice text;
        const char *current = NULL;
        if (identity_read(call, *path, &text, &current)) {
            const char *key = text_format("kubeconfig:%p", (const void *)text.bytes);
            const Yaml *file = host_recall(call->host, key);
            const char *error;
            if (!file && (file = yaml_parse(text, &error)))
                host_remember(call->host, key, file);
            PUSH(kubeconfig.files, file);
            current = file ? yaml_get_text(file, "current-context")
                           : value_unknown(text_format("%s, %s", path_name(*path), error));
        }
        if (!kubeconfig.current && text_present(current)) {
            kubeconfig.current = current;
            kubeconfig.current_source = host_show_path(call->host, *path, NULL);
        }
    }
    return kubeconfig;
}

static const char *cluster_of(const Kubeconfig *kubeconfig, const char *context) {
    FOR_EACH (file, kubeconfig->files) {
        const Yaml *contexts = yaml_get(*file, "contexts");
        for (size_t i = 0; i < yaml_count(contexts); i++)
            if (text_is(yaml_get_text(yaml_at(contexts, i), "name"), context))
                return yaml_get_text(yaml_get(yaml_at(contexts, i), "context"), "cluster");
    }
    return NULL;
}

void kubernetes_signals(const Invocation *call, Signals *signals, bool always_ambient) {
    Kubeconfig kubeconfig = read_kubeconfig(call);
    if (always_ambient || !identity_named(*signals, SIGNAL_KUBE_CONTEXT)) {
        const char *selected = overlay_selected(call->host, SELECTED_KUBE_CONTEXT);
        if (selected)
            signals_add(signals, SIGNAL_KUBE_CONTEXT, selected, "selected earlier in this call");
        // The selection went to the usual kubeconfig, which this call may not be reading.
        bool elsewhere =
            env_get_present(call->env, "KUBECONFIG") &&
            !text_is(env_get(call->env, "KUBECONFIG"), env_get(call->host->env, "KUBECONFIG"));
        if (kubeconfig.current && (!selected || (elsewhere && !cluster_of(&kubeconfig, selected))))
            signals_add(signals, SIGNAL_KUBE_CONTEXT, kubeconfig.current,
                        kubeconfig.current_source);
    }
    for (size_t i = 0; i < signals->count; i++) {
        if (signals->items[i].kind != SIGNAL_KUBE_CONTEXT)
            continue;
        const char *context = signals->items[i].value;
        const char *account = arn_account(context);
        account = account ? account : arn_account(cluster_of(&kubeconfig, context));
        if (account)
            PUSH(*signals, (Signal){.kind = SIGNAL_AWS_ACCOUNT,
                                    .value = account,
                                    .source = "the EKS cluster's ARN",
                                    .owner = context});
    }
}
