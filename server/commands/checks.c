#include "server/commands/checks.h"

#include "server/users/ban.h"

bool refuse_usage(const struct session *session, struct refusal *refusal, const char *why)
{
    const struct command *command = session->command;
    return refuse(refusal, ERROR_USAGE, "%s%sUsage: %s%s%s", why, why[0] ? " " : "", command->verb,
                  command->usage[0] ? " " : "", command->usage);
}

bool check_confidential(const struct session *session, struct refusal *refusal)
{
    return conn_is_confidential(session->player.client.conn) ||
           refuse(refusal, ERROR_DENIED,
                  "This connection isn't encrypted, so it is for guests; use https:// for an "
                  "account.");
}

const char *room_named(const struct line *line)
{
    const char *room = line_field(line, "room");
    return room ? room : "";
}

bool check_idle(const struct session *session, const char *what, struct refusal *refusal)
{
    if (player_is_playing(&session->player))
        return refuse(refusal, ERROR_BUSY, "You can't %s during a game; finish it, or resign.",
                      what);
    if (session_is_waiting(session))
        return refuse(refusal, ERROR_BUSY, "You can't %s while waiting for a game; cancel first.",
                      what);
    return true;
}

bool check_signed_in(const struct session *session, struct refusal *refusal)
{
    return session_user(session)->account ||
           refuse(refusal, ERROR_DENIED, "You aren't signed in; type login NAME PASSWORD.");
}

bool check_not_banned(const struct session *session, const char *name, struct refusal *refusal)
{
    return !ban_covers_name(session->server->users.bans, name) ||
           refuse(refusal, ERROR_DENIED, "%s is banned from this server.", name);
}
