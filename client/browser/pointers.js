// The mouse, its wheel, and fingers.

/** What one notch of a wheel scrolls by, in each WheelEvent.deltaMode: pixels, lines, pages. */
const NOTCHES = [50, 3, 1];

/** @param {import("./game.js").Game} game @param {HTMLCanvasElement} canvas */
function listenToMouse(game, canvas) {
    /** @param {MouseEvent} event */
    const placeOf = event => ({ x: event.clientX, y: event.clientY });
    let down = false;
    canvas.addEventListener("mousedown", event => {
        if (event.button === 0) {
            down = true;
            game.sendNow("pointer", { ...placeOf(event), down });
        }
        if (game.field.isOpen()) {
            event.preventDefault(); // which would take the focus from it
        }
    });
    // A drag may leave the window.
    addEventListener("mousemove", event => game.send("pointer_move", placeOf(event)));
    addEventListener("mouseup", event => {
        if (event.button === 0 && down) {
            down = false;
            game.sendNow("pointer", placeOf(event));
        }
    });

    let turned = 0; // a touchpad turns by parts of a notch
    canvas.addEventListener("wheel", event => {
        event.preventDefault();
        turned -= Math.max(-1, Math.min(event.deltaY / NOTCHES[event.deltaMode], 1));
        if (Math.abs(turned) >= 1) {
            game.send("wheel", { y: Math.sign(turned) });
            turned -= Math.sign(turned);
        }
    }, { passive: false });
}

/**
 * By touch events, as some browsers make no pointer events of a finger.
 * @param {import("./game.js").Game} game
 * @param {HTMLCanvasElement} canvas
 */
function listenToFingers(game, canvas) {
    /**
     * @param {"touchstart" | "touchmove" | "touchend" | "touchcancel"} type
     * @param {(finger: import("./game.js").Input) => void} act
     */
    const on = (type, act) => canvas.addEventListener(type, event => {
        // Or Safari would magnify and zoom, and a touch would be followed by a click.
        if (event.cancelable) {
            event.preventDefault();
        }
        for (const { identifier, clientX, clientY } of event.changedTouches) {
            act({ source: identifier, x: clientX, y: clientY });
        }
    }, { passive: false });
    on("touchstart", finger => game.sendNow("touch", { ...finger, down: true }));
    on("touchmove", finger => game.send("touch_move", finger));
    on("touchcancel", finger => game.send("touch_cancel", finger));
    on("touchend", finger => {
        game.sendNow("touch", finger);
        game.display.noteTouch();
    });
}

/** @param {import("./game.js").Game} game @param {HTMLCanvasElement} canvas */
export function listenToPointers(game, canvas) {
    listenToMouse(game, canvas);
    listenToFingers(game, canvas);
    for (const type of ["gesturestart", "contextmenu", "selectstart"]) {
        canvas.addEventListener(type, event => event.preventDefault());
    }
}
