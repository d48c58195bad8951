// Showing, sending, overwriting and deleting credentials.
#include "base/path.h"
#include "policy/files/files.h"

static const char *const USE_UNSEEN = "Let the program that needs it read the file itself, or grep "
                                      "for one harmless key, anchored with ^.";

// What the line itself spelled out into a file is no secret from the agent.
static bool holds_secret(const FileUse *use, const char *path) {
    if (!paths_hold_secret(use->host, path))
        return false;
    FileInfo info = files_stat(use->host, path);
    if (!info.written)
        return true;
    if (info.disk_path)
        return paths_name_secret(info.disk_path);
    FileText text = files_read(use->host, path, FOLLOWED_FILE_LIMIT);
    return on_disk(use, path).kind != FILE_MISSING ||
           (text.content.file && !text_is(text.content.file, path) &&
            paths_name_secret(text.content.file));
}

static Strings secrets_at(const FileUse *use, const char *path) {
    Strings secrets = {0};
    if (holds_secret(use, path) ||
        (!text_is(use->spelled, path) && paths_hold_secret(use->host, use->spelled) &&
         files_lstat(use->host, use->spelled).kind == FILE_LINK))
        PUSH(secrets, path);
    Strings below = use->access->recursive ? paths_survey(use->host, path, 2) : (Strings){0};
    FOR_EACH (file, below)
        if (holds_secret(use, *file))
            PUSH(secrets, *file);
    return secrets;
}

void judge_disclosure(const FileUse *use) {
    bool sends = use->access->kind == ACCESS_SEND;
    if (!sends && use->call->captured)
        return;
    Strings secrets = secrets_at(use, use->path);
    if (!secrets.count)
        return;
    const char *files = paths_summary(use->host, secrets, use->judge->cwd);
    if (sends)
        report_use(use, EFFECT_SECRET, "files.send-secret",
                   text_format("would send the credentials in %s to another machine", files),
                   "Leave that file out, or ask a person to send it.");
    else
        report_use(use, EFFECT_SECRET, "files.show-secret",
                   text_format("would show the credentials in %s", files), USE_UNSEEN);
}

void judge_secret_change(const FileUse *use, const char *path, Fate fate) {
    bool grants = use->access->kind != ACCESS_PERMISSIONS && use->access->kind != ACCESS_TOUCH &&
                  paths_have("access-files", path);
    if (!grants &&
        (fate == FATE_ALTERED || fate == FATE_MOVED || !holds_secret(use, path) ||
         files_lstat(use->host, path).kind == FILE_LINK || on_disk(use, path).kind == FILE_MISSING))
        return;
    if (is_scratch(use, path))
        return;
    report_use(use, EFFECT_SECRET, "files.change-secret",
               text_format("would %s %s, which %s", fate_verb(fate), show_path(use, path),
                           grants ? "decides who can log in" : "holds credentials"),
               grants ? "Ask a person to make the change."
                      : "Append to it with >>, or ask a person to make the change.");
}

// Under another name, a later call could show it freely.
void judge_secret_copy(const FileUse *use, const char *from, const char *to) {
    if (!holds_secret(use, from) || paths_name_secret(to) || text_is(to, "/dev/null") ||
        files_stat(use->host, from).kind == FILE_MISSING)
        return;
    report_use(use, EFFECT_SECRET, "files.copy-secret",
               text_format("would put the credentials in %s into %s", show_path(use, from),
                           show_path(use, to)),
               "Keep the file's own name for the copy, or let the program read the original.");
}
