/* The servers under test. Each is started afresh on loopback, with the same certificate. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "common/base/text.h"
#include "tools/bench/plan.h"

extern const char *const SERVER_NAMES[SERVER_KINDS];

/* Zero is right for whatever a row doesn't care about. */
struct subject {
    enum server_kind kind;
    const char *data_folder; /* inarowd's, if it is not to start empty */
    int grace_ms;
    bool has_metrics;

    pid_t pid;
    uint16_t port, metrics_port;
};

/* Makes the certificate. */
void subjects_prepare(void);

void subject_start(struct subject *subject);
void subject_stop(struct subject *subject);

/* A blocking TCP connection to the port, on loopback. */
int loopback_dial(uint16_t port);

void subject_read_metrics(const struct subject *subject, struct text *metrics);
