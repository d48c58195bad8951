#include "terraform/run.h"

#include "base/path.h"
#include "host/overlay.h"

TerraformRun *terraform_run(Host *host, Env env, const char *directory) {
    const char *data = env_get_present(env, "TF_DATA_DIR");
    TerraformRun *run = NEW(TerraformRun);
    *run = (TerraformRun){
        .host = host,
        .env = env,
        .directory = directory,
        .data_directory = path_join(directory, data ? data : ".terraform"),
    };
    return run;
}

static const char *workspace_file(const TerraformRun *run) {
    return files_resolve(run->host, path_join(run->data_directory, "environment"));
}

Signal terraform_workspace(const TerraformRun *run) {
    if (run->workspace)
        return (Signal){SIGNAL_WORKSPACE, run->workspace, "the command"};
    const char *name = env_get_present(run->env, "TF_WORKSPACE");
    if (name)
        return (Signal){SIGNAL_WORKSPACE, name, "TF_WORKSPACE"};
    FileText file = files_read(run->host, workspace_file(run), FOLLOWED_FILE_LIMIT);
    if (file.status != READ_MISSING)
        name = text_trim(slice_text(slice_skip_bom(slice_of(stream_value(file.content)))));
    if (!text_present(name))
        return (Signal){SIGNAL_WORKSPACE, "default", "none is selected"};
    return (Signal){SIGNAL_WORKSPACE, name,
                    file.written ? "selected by this call" : ".terraform/environment"};
}

void terraform_select_workspace(const TerraformRun *run, const char *name) {
    overlay_write(run->host, workspace_file(run), stream_of(name));
}
