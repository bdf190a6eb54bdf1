/*
 * Text on the screen. All of it is clipped, and a character that the terminal can't show, or might
 * obey, is replaced. Places are (y, x), from the top left.
 */
#pragma once

#include <stdbool.h>

/* Each is readable on a dark background and on a light one. */
enum ink {
    INK_PLAIN,
    INK_FAINT,
    INK_ACCENT,
    INK_ALARM,
    INK_O,
    INK_X,
    INK_GRID, /* this and the next three are for the wooden board */
    INK_BLACK,
    INK_WHITE,
    INK_RED,
    INK_DISC_O, /* and these for a rack of falling discs */
    INK_DISC_X,
    INK_HOLE,
    INK_COUNT,
};

enum paper {
    PAPER_PLAIN,
    PAPER_WOOD,
    PAPER_CURSOR,
    PAPER_WIN,
    PAPER_WHITE,
    PAPER_SPOT,
    PAPER_ZONE, /* only on wood */
    PAPER_RACK, /* this and the rest need canvas_has_papers(), and are always kept */
    PAPER_COLUMN,
    PAPER_HOLE,
    PAPER_COUNT
};

struct style {
    enum ink ink;
    enum paper paper;
    bool bold;
    bool reverse;
    bool underline;
    bool keeps_paper; /* with only eight colours too, as reversing would spoil its shape */
};

#define STYLE(...) ((struct style){.ink = __VA_ARGS__})

struct area {
    int y, x;
    int height, width;
};

/* The middle character, or of two the upper or left one. */
static inline struct area area_centre(struct area area)
{
    return (struct area){area.y + (area.height - 1) / 2, area.x + (area.width - 1) / 2, 1, 1};
}

void canvas_start(bool ascii_only);

bool canvas_has_colour(void);

/* Whether it has the colours for a wooden board. Without them, papers other than wood reverse. */
bool canvas_has_wood(void);
bool canvas_has_papers(void); /* for a style that keeps its paper */
bool canvas_has_unicode(void);

/* The first where the terminal has Unicode, else the second. */
const char *glyph(const char *unicode, const char *ascii);

/* Starts a new picture, and returns the whole screen. */
struct area canvas_clear(void);
struct area canvas_area(void);

/* In columns. */
int canvas_measure(const char *text);

/* These return the columns used. Text wider than `room` is cut, and ends in an ellipsis. */
int canvas_put(int y, int x, struct style style, const char *text);
int canvas_fit(int y, int x, int room, struct style style, const char *text);
int canvas_centre(int y, struct area within, struct style style, const char *text);

void canvas_fill(struct area area, struct style style, const char *character);

/* Breaks text at spaces and newlines. Returns the rows that all of it needs. */
int canvas_wrap(struct area area, bool centred, struct style style, const char *text);
int canvas_count_rows(int width, const char *text);
const char *canvas_skip_rows(int width, const char *text, int rows);

/* Shows the terminal's own cursor there, in this picture. */
void canvas_set_caret(int y, int x);

/* A click there, in this picture, is that key. Later hotspots cover earlier ones. */
void canvas_hotspot(struct area area, int key);
int canvas_hotspot_at(int y, int x);
void canvas_forget_hotspots(void);

/* Puts the picture on the terminal. */
void canvas_show(void);
