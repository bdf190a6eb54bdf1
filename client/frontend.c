#include "client/frontend.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/plain/plain.h"
#include "client/saved/settings.h"
#include "client/session/online.h"
#include "client/ui/terminal.h"
#include "common/wire/words.h"
#include "common/words/describe.h"

bool frontend_is_plain(const struct display_options *display)
{
    return display->plain || !terminal_is_usable();
}

int frontend_finish(struct session *session)
{
    int status = finish_output();
    if (session->model.connection == CONNECTION_ENDED)
        status = report_failure(session->model.failure.text);
    session_free(session);
    return status;
}

/* The screen is gone once it closes, so the outcome is left in the terminal. */
static void print_outcome(const struct model *model)
{
    if (model->is_kept)
        puts(GAME_IS_KEPT);
    if (model->game_count == 0 || !match_is_over(&model->match))
        return;
    struct text text = {0};
    describe_result(&text, &model->match);
    text_add_char(&text, ' ');
    describe_score(&text, &model->match);
    puts(text.bytes);
    text_free(&text);
}

int frontend_run(struct session *session, const struct display_options *display,
                 const struct game_screen_options *options)
{
    if (session_is_online(session) && !online_await(session))
        return frontend_finish(session);
    if (frontend_is_plain(display)) {
        bool rings = !display->no_bell && isatty(STDOUT_FILENO) && setting_is_on(SETTING_BELL);
        plain_run(session, &(struct plain_options){rings, display->words, options->warn_of_quitting,
                                                   options->context});
        return frontend_finish(session);
    }
    terminal_open(session->base, display);
    game_screen_run(session, options);
    /* A game of a tournament, or a slow one, goes back to its list however it was reached. */
    const struct model *model = &session->model;
    if (model->tournament.id || (model->match.terms.time.is_slow && model->you != SEAT_NONE))
        lobby_screen_run(session, online_server_name(session).text,
                         model->tournament.id ? LOBBY_AT_TOURNAMENTS : LOBBY_AT_SLOW_GAMES);
    terminal_close();
    if (!terminal_is_gone())
        print_outcome(&session->model);
    return frontend_finish(session);
}

int frontend_run_lobby(struct session *session, const struct display_options *display,
                       enum lobby_start start)
{
    if (frontend_is_plain(display))
        return frontend_run(session, display, &(struct game_screen_options){0});
    if (online_await(session)) {
        terminal_open(session->base, display);
        lobby_screen_run(session, online_server_name(session).text, start);
        terminal_close();
    }
    return frontend_finish(session);
}
