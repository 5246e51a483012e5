// The page /moderate. It signs each request with the key that the game keeps in this browser, as
// server/web/moderate/moderator_login.h describes, and shows the HTML that the server answers with.

import { part } from "../web/runtime/elements.js";
import { Signer } from "./identity.js";
import { Store } from "./storage.js";

const LABEL = "ghostclimb moderator request 1";
/** All that is taken from the page's address, so that no link can carry an order. */
const VIEW_FIELDS = ["run", "player", "list", "after"];
const OUTCOME = "ghostclimb moderate outcome";
const DAY_MS = 24 * 60 * 60 * 1000;

const desk = part("desk", HTMLElement);
const outcome = part("outcome", HTMLElement);
const site = new URL(desk.dataset.root || ".", location.href);

/** @typedef {{status: number, text: string}} Answer a status of 0 is no answer */

/** @param {Response} response @returns {Promise<Answer>} */
async function read(response) {
    const isProxys = response.headers.get("Content-Type")?.includes("html") && !response.ok;
    const text = isProxys ? `The server answered with status ${response.status}` : response.text();
    return { status: response.status, text: await text };
}

/** @param {Signer} signer @param {URLSearchParams} query @returns {Promise<Answer>} */
async function ask(signer, query) {
    try {
        const challenge = await read(await fetch(`${site}moderate/challenge`));
        if (challenge.status !== 200) {
            return challenge;
        }
        const signed = [LABEL, location.origin, challenge.text, query].join("\n");
        const proof = await signer.signInHex(signed);
        return await read(await fetch(`${location.pathname}?${query}`, {
            method: "POST",
            referrerPolicy: "same-origin", // or some browsers would hide the Origin too
            headers: { "Ghostclimb-Challenge": challenge.text, "Ghostclimb-Signature": proof },
        }));
    } catch (error) {
        return { status: 0, text: "The server cannot be reached. Check your connection" };
    }
}

/** @param {string} words @param {boolean} failed */
function tell(words, failed) {
    outcome.textContent = words && `${words.replace(/`/g, "")}.`;
    outcome.classList.toggle("failed", failed);
}

/** @param {Signer} signer @param {HTMLFormElement} form @param {HTMLButtonElement} button */
async function sendOrder(signer, form, button) {
    const fields = new FormData(form);
    const days = Number(fields.get("days"));
    button.disabled = true;
    const { status, text } = await ask(signer, new URLSearchParams({
        act: button.value,
        subject: String(fields.get("subject")),
        text: String(fields.get("text") || "").trim(),
        until: days ? new Date(Date.now() + days * DAY_MS).toISOString() : "",
    })).finally(() => (button.disabled = false));
    if (status !== 200) {
        tell(text, true);
        return;
    }
    history.replaceState({ ...history.state, [OUTCOME]: text }, "");
    if (button.value === "rename" && new URLSearchParams(location.search).has("player")) {
        const renamed = new URLSearchParams({ player: String(fields.get("text")) });
        history.replaceState(history.state, "", `?${renamed}`);
    }
    location.reload();
}

/** @param {Signer} signer @param {string} html */
function show(signer, html) {
    desk.innerHTML = html;
    for (const time of desk.querySelectorAll("time")) {
        time.dateTime = time.textContent || "";
        time.textContent = new Date(time.dateTime).toLocaleString(
            [], { dateStyle: "medium", timeStyle: "short" });
    }
    for (const form of desk.querySelectorAll("form")) {
        // The viewer would take Space and the letters for its own.
        form.addEventListener("keydown", event => event.stopPropagation());
        form.addEventListener("keyup", event => event.stopPropagation());
        form.addEventListener("submit", event => {
            if (form.classList.contains("order") && event.submitter instanceof HTMLButtonElement) {
                event.preventDefault();
                sendOrder(signer, form, event.submitter);
            }
        });
    }
    if (document.getElementById("viewer")) {
        const script = document.createElement("script");
        script.type = "module";
        script.src = `${desk.dataset.files}viewer.js`;
        document.head.append(script);
    }
}

async function main() {
    const state = part("state", HTMLElement);
    if (!isSecureContext || window.top !== window) {
        state.textContent = "Moderating needs HTTPS, and a window of its own.";
        return;
    }
    const store = new Store(site);
    await store.load();
    const signer = new Signer(store.secretKey);
    const asked = [...new URLSearchParams(location.search)];
    const view = new URLSearchParams(asked.filter(([name]) => VIEW_FIELDS.includes(name)));
    const { status, text } = await ask(signer, view);
    tell(history.state?.[OUTCOME] || "", false);
    history.replaceState({ ...history.state, [OUTCOME]: "" }, "");
    if (status === 200) {
        show(signer, text);
    } else {
        state.textContent = `${text}.`;
        part(status === 403 ? "help" : "back_to_queue", HTMLElement).hidden = false;
    }
}

main();
