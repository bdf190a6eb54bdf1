/* The servers under test. Each is started afresh on loopback, with the same certificate. */
#pragma once

#include <netinet/in.h>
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
    bool is_websocket; /* how its clients come */
    bool has_limits;   /* the default ones on each client and address, which are otherwise lifted */

    pid_t pid;
    uint16_t port, metrics_port;
};

#define DEBIAN_NODE_MODULES "/usr/share/nodejs"

/* nchan won't start without it, and has no working setting for it. */
#define NCHAN_TEMP_FOLDER "/var/lib/nginx/body"

/* Where Debian puts nchan for the nginx at that absolute path. The caller frees it. */
char *nchan_module(const char *nginx);

/* Makes the certificate. */
void subjects_prepare(void);

void subject_start(struct subject *subject);
void subject_stop(struct subject *subject);

/* With no chance to save anything. */
void subject_kill(struct subject *subject);

struct sockaddr_in loopback_address(uint16_t port);

/* A blocking TCP connection to the port on loopback, from 127.0.0.`host`; 0 leaves that open. */
int loopback_dial(uint16_t port, uint8_t host);

/* inarowd's data folder. */
const char *subject_folder(const struct subject *subject);

void subject_read_metrics(const struct subject *subject, struct text *metrics);
