/* What a runner wears. A look changes nothing but the picture. */
#pragma once

/* These values are stored in profiles and on servers. */
typedef enum {
    LOOK_PLAIN,
    LOOK_CAP,
    LOOK_SPROUT,
    LOOK_PARTY,
    LOOK_PROPELLER,
    LOOK_TOP_HAT,
    LOOK_HORNS,
    LOOK_WIZARD,
    LOOK_CROWN,
    LOOK_COUNT,
} Look;

/* Of a stored or sent number. One that a newer game added is plain. */
static inline Look look_of(unsigned number) {
    return number < LOOK_COUNT ? (Look)number : LOOK_PLAIN;
}

/* For menus. */
extern const char *const look_names[LOOK_COUNT];
