// What every page of the site runs. The pages are whole without it.

import { copyText } from "./runtime/clipboard.js";
import { runCountdowns } from "./countdowns.js";
import { followPart } from "./refresh.js";

const COPIED = "Copied";
const COPIED_MS = 2000;

/** @param {Element} button */
function confirmCopy(button) {
    const label = button.textContent;
    if (label !== COPIED) {
        button.textContent = COPIED;
        setTimeout(() => (button.textContent = label), COPIED_MS);
    }
}

/** @param {Element} button whose data-copy is the id of the element to copy */
async function copy(button) {
    const source = document.getElementById(button.getAttribute("data-copy") || "");
    if (await copyText(source?.textContent || "")) {
        confirmCopy(button);
    }
}

// On the document, as a refresh may replace the button.
document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.hasAttribute("data-copy")) {
        copy(target);
    }
});
runCountdowns();
if (document.getElementById("live")) {
    followPart("live", "#live");
}
