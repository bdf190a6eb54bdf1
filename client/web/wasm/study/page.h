/* What the study's modules ask of the page's JavaScript (study/module.js). */
#pragma once

#include <stddef.h>

#ifdef __wasm__
#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(name)))
#else
#define FROM_PAGE(name)
#endif

/* Copies from the file in hand. Gives how many bytes that was, or -1. */
FROM_PAGE("read") ptrdiff_t page_read(size_t offset, char *bytes, size_t size);

/* Gives the length of the UTF-8, or -1 for an unknown charset. page_take() then copies it. */
FROM_PAGE("decode") ptrdiff_t page_decode(const char *charset, const char *bytes, size_t length);
FROM_PAGE("take") void page_take(char *text);

/* Sends lines ahead of the answer. */
FROM_PAGE("report") void page_report(const char *lines);
