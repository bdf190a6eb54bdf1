/* Stands in for the header that wasi-libc lacks. No thread ever starts, so the engine runs alone.
 */
#pragma once

#define pthread_t int
#define pthread_attr_t int
#define pthread_attr_init(attributes) (void)(attributes)
#define pthread_attr_setstacksize(attributes, bytes) (void)(attributes)
#define pthread_attr_destroy(attributes) (void)(attributes)
#define pthread_create(thread, attributes, run, context) ((void)(run), -1)
#define pthread_join(thread, result) (void)(thread)
