/* The server's command line. */
#pragma once

#include "common/wire/address.h"
#include "server/core/server.h"
#include "server/loop/log.h"
#include "server/net/admission.h"
#include "server/store/schema.h"

enum { DEFAULT_LIMIT = -1 };

/* An address with an empty host was not given. */
struct options {
    struct address listen;
    struct address advertise;
    struct address metrics;
    const char *data_folder; /* NULL for the default */
    const char *cert_file;
    const char *key_file;
    enum durability durability;
    enum log_level log_level;
    int64_t max_clients; /* or DEFAULT_LIMIT */
    int64_t max_per_origin;
    bool forwards_port;
    int lease_s;
    bool serves_web;
    bool allows_http;
    struct proxies proxies;
    const char *link; /* the page's URL behind a proxy, or NULL */
    struct server_settings server;
};

/* Exits on --help, --version and wrong usage. */
void options_parse(int argc, char **argv, struct options *options);
