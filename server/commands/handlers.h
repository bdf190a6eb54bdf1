/* Each command's handler, under the name of its file. */
#pragma once

#include "server/commands/command.h"

/* basics.c */
command_handler command_can, command_ping, command_quit, command_strict, command_view;
/* play.c */
command_handler command_play, command_cancel, command_decline;
/* game.c */
command_handler command_act, command_offer, command_resign, command_claim;
/* wait.c */
command_handler command_wait, command_queue;
/* watch.c */
command_handler command_board, command_watch, command_unwatch, command_record;
/* resume.c */
command_handler command_resume;
/* chat.c */
command_handler command_say, command_mute, command_unmute;
/* lists.c */
command_handler command_who, command_seeks, command_games;
/* mine.c */
command_handler command_mine, command_away;
/* results.c */
command_handler command_history, command_archive, command_score, command_top;
/* account.c */
command_handler command_name, command_register, command_login, command_password, command_auth,
    command_logout;
/* tournament.c; the second is join, withdraw, begin, remove and abandon */
command_handler command_tournament, command_tournament_act, command_award;
/* tournament_lists.c */
command_handler command_tournaments, command_standings, command_pairings, command_follow,
    command_unfollow;
/* export.c */
command_handler command_export;
