#include "client/saved/recent_servers.h"

static const struct saved_file SERVERS = {XDG_STATE, "servers", "servers", RECENT_SERVERS_KEPT};

void recent_servers_read(struct saved_rows *servers)
{
    saved_rows_read(&SERVERS, servers, &(struct problem){0});
}

void recent_servers_add(const struct target *target)
{
    saved_rows_store(&SERVERS, target_name(target).text, "", &(struct problem){0});
}
