/**
 * The way that needs no HTTPS.
 * @param {string} text
 * @returns {boolean}
 */
function copyByCommand(text) {
    const focused = document.activeElement;
    const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    (document.fullscreenElement || document.body).append(area); // the rest cannot have the focus
    area.select();
    area.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    area.remove();
    if (focused instanceof HTMLElement) {
        focused.focus({ preventScroll: true });
    }
    return copied;
}

/**
 * Where the browser refuses, as after a pad's button, it is shown.
 * @param {string} text
 * @returns {Promise<boolean>} whether it was copied
 */
export function copyText(text) {
    // Never at once: moving the focus raises events, and the game is in the middle of a call.
    const copying = navigator.clipboard ? navigator.clipboard.writeText(text) : Promise.reject();
    return copying.then(() => true, () => copyByCommand(text)).then(copied => {
        if (!copied) {
            prompt("Copy this:", text);
        }
        return copied;
    });
}
