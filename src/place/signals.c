// Gathers the signals of an effect.
#include "host/files.h"
#include "place/place.h"
#include "place/sources.h"

static const struct {
    unsigned reach;
    SignalKind kind;
    IdentitySource *find;
} clouds[] = {
    {REACH_AWS, SIGNAL_AWS_PROFILE, aws_signals},
    {REACH_KUBERNETES, SIGNAL_KUBE_CONTEXT, kubernetes_signals},
    {REACH_GCP, SIGNAL_GCP_PROJECT, gcp_signals},
    {REACH_AZURE, SIGNAL_AZURE_SUBSCRIPTION, azure_signals},
};

const char *place_directory(const Effect *effect) {
    if (effect->directory)
        return effect->directory;
    const Invocation *call = effect->call;
    const char *directory = files_locate(call, ".");
    // A local container belongs to the folder that it is started from. Terraform in one acts on
    // whatever its image holds, which that folder does not vouch for.
    while (!value_known(directory) && call->site && call->site->kind != SITE_REMOTE &&
           call->parent && !(effect->reach & REACH_TERRAFORM)) {
        call = call->parent;
        directory = files_locate(call, ".");
    }
    return directory;
}

static void add_identities(const Effect *effect, const char *directory, Signals *signals) {
    FOR_EACH (signal, effect->signals)
        PUSH(*signals, *signal);
    const Site *site = effect->call->site;
    if (site && site->entered_by)
        add_identities(site->entered_by, place_directory(site->entered_by), signals);
    if (site && site->kind == SITE_REMOTE)
        return;
    unsigned ambient = 0;
    if (effect->reach & REACH_TERRAFORM)
        ambient = terraform_signals(effect, directory, signals) | REACH_AWS;
    for (size_t i = 0; i < COUNT_OF(clouds); i++)
        if ((effect->reach | ambient) & clouds[i].reach || signals_find(*signals, clouds[i].kind))
            clouds[i].find(effect->call, signals, ambient & clouds[i].reach);
}

Signals place_signals(const Effect *effect) {
    const char *directory = place_directory(effect);
    Signals signals = {0};
    signals_add(&signals, SIGNAL_DIRECTORY, directory, NULL);
    // A folder that the line moved or copied brings its state, and so what that manages.
    const char *origin = effect->reach & REACH_TERRAFORM
                             ? files_stat(effect->call->host, directory).disk_path
                             : NULL;
    if (origin && !text_is(origin, directory))
        signals_add(&signals, SIGNAL_DIRECTORY, origin, "where it came from");
    add_identities(effect, directory, &signals);
    return signals;
}
