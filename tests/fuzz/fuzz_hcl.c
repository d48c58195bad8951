// HCL, as a module's file in both forms and as a Terragrunt unit's, with every expression
// evaluated.
#include <stdint.h>

#include "host/overlay.h"
#include "terraform/unit.h"

#define FOLDER "/nonexistent/unit"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ArenaMark mark = arena_mark();
    Host *host = host_open((char *[]){"HOME=/nonexistent", NULL});
    overlay_make_directory(host, FOLDER);
    Strings names = STRINGS(FOLDER "/main.tf", FOLDER "/main.tf.json", FOLDER "/override.tf",
                            FOLDER "/terragrunt.hcl");
    FOR_EACH (name, names)
        overlay_write(host, *name, stream_exact((Slice){(const char *)data, size}));
    TerraformRun *run = terraform_run(host, (Env){0}, FOLDER);
    run->unit = unit_read(host, (Env){0}, FOLDER, NULL, "plan");
    Module *module = module_root(run);
    (void)hcl_block_data(&module->scope, &module->body);
    (void)backend_show(backend_declared(module));
    backend_initialise(run, true);
    arena_release(mark);
    return 0;
}
