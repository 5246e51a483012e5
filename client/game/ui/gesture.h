/* Tells a tap from a drag, and lets a list glide on after a flick. It follows the latest finger. */
#pragma once

#include "game/input/event.h"

typedef enum {
    GESTURE_NONE,
    GESTURE_PRESS, /* down, and still where it landed */
    GESTURE_TAP,
    GESTURE_SLIDE,  /* sideways */
    GESTURE_SCROLL, /* up or down */
    GESTURE_GLIDE,  /* the finger has left a scroll in motion */
} GestureKind;

/* Starts zeroed. */
typedef struct {
    GestureKind kind;
    bool down;
    int32_t finger;
    float start_x, start_y, x, y;
    float taken_y; /* how far gesture_take_scroll() has followed it */
    float speed;   /* px a second */
    int64_t taken_us;
} Gesture;

/* What the event makes of the gesture, or GESTURE_NONE if it is no part of it. */
GestureKind gesture_handle(Gesture *gesture, const AppEvent *event, int64_t now_us);
/* Call once a frame. Returns the px by which to scroll down. */
float gesture_take_scroll(Gesture *gesture, int64_t now_us);
