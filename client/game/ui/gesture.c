#include "game/ui/gesture.h"

#include "view/maths.h"

enum {
    SLOP = 10,         /* px that a tapping finger may stray */
    LEAST_SPEED = 60,  /* of a glide */
    CATCH_SPEED = 200, /* a finger that lands on a faster glide only means to stop it */
};

#define SPEED_MEMORY_S 0.05F
#define GLIDE_S 0.33F /* in which a glide loses most of its speed */

static void follow(Gesture *gesture, const AppEvent *event) {
    gesture->x = (float)event->x;
    gesture->y = (float)event->y;
    float across = fabsf(gesture->x - gesture->start_x);
    float along = fabsf(gesture->y - gesture->start_y);
    if (gesture->kind == GESTURE_PRESS && MAX(across, along) > SLOP) {
        gesture->kind = across > along ? GESTURE_SLIDE : GESTURE_SCROLL;
    }
}

GestureKind gesture_handle(Gesture *gesture, const AppEvent *event, int64_t now_us) {
    bool is_mine = gesture->down && event->finger == gesture->finger;
    if (event->kind == APP_EVENT_TOUCH && event->down) {
        bool caught = gesture->kind == GESTURE_GLIDE && fabsf(gesture->speed) > CATCH_SPEED;
        float x = (float)event->x;
        float y = (float)event->y;
        *gesture = (Gesture){caught ? GESTURE_SCROLL : GESTURE_PRESS,
                             true,
                             event->finger,
                             x,
                             y,
                             x,
                             y,
                             y,
                             .taken_us = now_us};
    } else if (is_mine && (event->kind == APP_EVENT_TOUCH_MOVE || event->kind == APP_EVENT_TOUCH)) {
        follow(gesture, event);
        gesture->down = event->kind == APP_EVENT_TOUCH_MOVE;
        if (!gesture->down && gesture->kind == GESTURE_PRESS) {
            gesture->kind = GESTURE_TAP;
        }
    } else {
        if ((is_mine && event->kind == APP_EVENT_TOUCH_CANCEL) ||
            event->kind == APP_EVENT_FOCUS_LOST) {
            *gesture = (Gesture){0};
        }
        return GESTURE_NONE;
    }
    return gesture->kind;
}

float gesture_take_scroll(Gesture *gesture, int64_t now_us) {
    float seconds = fmaxf((float)(now_us - gesture->taken_us) / 1e6F, 0.001F);
    float px = 0;
    gesture->taken_us = now_us;
    if (gesture->kind == GESTURE_SCROLL) {
        px = gesture->taken_y - gesture->y;
        gesture->taken_y = gesture->y;
        gesture->speed += (px / seconds - gesture->speed) * fminf(seconds / SPEED_MEMORY_S, 1);
    } else if (gesture->kind == GESTURE_GLIDE) {
        gesture->speed /= 1 + seconds / GLIDE_S;
        px = gesture->speed * seconds;
    }
    if (!gesture->down) {
        gesture->kind = fabsf(gesture->speed) > LEAST_SPEED ? GESTURE_GLIDE : GESTURE_NONE;
    }
    return px;
}
