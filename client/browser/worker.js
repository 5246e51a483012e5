// Runs the jobs of jobs.js, in a second instance of the game's module.

import { Module } from "../web/runtime/module.js";

/** @type {Promise<Module> | undefined} */
let started;

/**
 * A job uses nothing but its input, so it calls no import.
 * @param {WebAssembly.Module} code
 */
async function start(code) {
    const module = new Module();
    const absent = () => {
        throw new Error("a job asked for the page");
    };
    await module.start(code, new Proxy({}, { get: () => absent }));
    return module;
}

onmessage = async ({ data: { code, task, job, input } }) => {
    try {
        started = started || start(code);
        const module = await started;
        const blob = module.call("platform_run_job", job, input);
        const [address, size] = new Uint32Array(module.memory.buffer, blob, 2);
        postMessage({ task, output: module.bytes(address, size) });
        module.call("platform_free_output", blob);
    } catch (error) {
        postMessage({ task });
    }
};
