/* The page's files. They are in the program, so that no request can reach the disk. */
#pragma once

#include "server/web/response.h"

struct web_file {
    const char *path; /* NULL at the end of a table */
    const char *type;
    const char *hash;
    struct bytes plain;
    struct bytes gzipped;
};

/* Written by embed.sh, from the Makefile's WEB_FILES. */
extern const struct web_file EMBEDDED_FILES[];

/* Answers with the file, with "not modified" or with "not found". */
void files_respond(const struct web_file *files, const struct http_request *request,
                   struct response *response);
