#include "server/web/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct web_file *find(const struct web_file *files, const char *path)
{
    if (strcmp(path, "/") == 0)
        path = "/index.html";
    while (files->path && strcmp(files->path, path) != 0)
        files++;
    return files->path ? files : NULL;
}

/* "gzip;q=0" is a refusal. */
static bool accepts_gzip(const struct http_request *request)
{
    const char *rest = header_find(request->headers[HEADER_ACCEPT_ENCODING], "gzip");
    if (!rest)
        return false;
    rest += strspn(rest, "; \t");
    return strncasecmp(rest, "q=", 2) != 0 || strtod(rest + 2, NULL) > 0;
}

/* A proxy may have put W/ before the tag. */
static bool has_copy(const struct http_request *request, const char *tag)
{
    const char *tags = request->headers[HEADER_IF_NONE_MATCH];
    return tags && (strstr(tags, tag) || strcmp(tags, "*") == 0);
}

void files_respond(const struct web_file *files, const struct http_request *request,
                   struct response *response)
{
    const struct web_file *file = find(files, request->path);
    if (!file) {
        response_say(response, STATUS_NOT_FOUND, "There is no such page.");
        return;
    }
    bool gzips = file->gzipped.length < file->plain.length && accepts_gzip(request);
    char tag[64];
    snprintf(tag, sizeof tag, "\"%s%s\"", file->hash, gzips ? "-gzip" : "");
    text_addf(&response->headers, "ETag: %s\r\nVary: Accept-Encoding\r\n", tag);
    if (has_copy(request, tag)) {
        response->status = STATUS_NOT_MODIFIED;
        return;
    }
    if (gzips)
        text_add(&response->headers, "Content-Encoding: gzip\r\n");
    response->status = STATUS_OK;
    response->type = file->type;
    response->file = gzips ? file->gzipped : file->plain;
}
