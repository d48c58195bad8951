// The subcommands that drop commits, here or on a remote.
#include "host/overlay.h"
#include "tools/git/git.h"

static const char *const LEASE = "--force-with-lease";

HANDLER(git_force_push) {
    Effect effect = match_effect(call, match, match->rule);
    size_t forces = 0;
    FOR_EACH (given, match->options)
        forces += text_among(given->spelling, "-f --force");
    FOR_EACH (word, call->argv)
        if (forces == 1 && text_among(*word, "-f --force"))
            effect.unsafe_word = *word;
    FOR_EACH (operand, match->operands)
        if (**operand == '+')
            effect.unsafe_word = NULL;
    effect.safer_word = effect.unsafe_word ? LEASE : NULL;
    effect_report(effect);
    return (Outcome){0};
}

// A remote's config can make a plain push a forced one.
HANDLER(git_push) {
    const char *remote = match->operands.count ? match->operands.items[0] : "origin";
    if (match->operands.count <= 1 && value_known(remote) && !match_has(match, LEASE)) {
        if (text_among(git_setting(call, text_format("remote.%s.mirror", remote)), "true yes on 1"))
            match_report(call, match, "git.push-mirror");
        else if (text_starts(git_setting(call, text_format("remote.%s.push", remote)), "+"))
            match_report(call, match, "git.push-force");
    }
    return match_apply_data(call, match);
}

// Whether another branch, tag or remote branch holds all of the branch's commits.
static bool is_held_elsewhere(const Invocation *call, const char *branch, Strings going) {
    const Repository *repository = git_repository_of(call);
    const char *full = text_concat("refs/heads/", branch);
    const char *object = repository ? git_reference(call->host, repository, full) : NULL;
    if (!object)
        return git_acts_nowhere(call) ||
               overlay_selected(call->host, text_concat("git-branch:", branch));
    const Slice *holders =
        git_query(call->host, repository,
                  STRINGS("for-each-ref", "--format=%(refname)", "--contains", object));
    Strings names = text_split(holders ? holders->bytes : "", "\n");
    FOR_EACH (name, names) {
        const char *other = text_after(*name, "refs/heads/");
        if (!other || !strings_contain(going, other))
            return true;
    }
    return false;
}

HANDLER(git_branch) {
    Strings names = match->operands;
    bool forced = match_has(match, "--force");
    bool deletes = match_has(match, "-D") || (forced && match_has(match, "--delete"));
    if (deletes && !match_has(match, "--remotes")) {
        FOR_EACH (name, names) {
            if (is_held_elsewhere(call, *name, names))
                continue;
            Effect effect =
                match_effect(call, match, program_rule(match->program, "git.branch-delete"));
            effect.reason = text_format("%s %s", effect.reason, value_show(*name));
            effect_report(effect);
        }
    } else if (names.count && match->options.count == forced) {
        git_note_branch(call, names.items[0], strings_at(names, 1));
    }
    return match_apply_data(call, match);
}
