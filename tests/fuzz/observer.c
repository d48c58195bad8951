#include "observer.h"

#include "model/effect.h"

static Outcome ignore_run(Observer *self, const Invocation *call) {
    (void)self;
    (void)call;
    return (Outcome){0};
}

static void ignore_effect(Observer *self, const Effect *effect) {
    (void)self;
    (void)effect;
}

static void ignore_file(Observer *self, const Invocation *call, const FileAccess *access) {
    (void)self;
    (void)call;
    (void)value_show(access->path);
}

Observer *deaf_observer(void) {
    static Observer observer = {ignore_run, ignore_effect, ignore_file};
    return &observer;
}
