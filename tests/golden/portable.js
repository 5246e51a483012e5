// Runs portable.c as WebAssembly: node portable.js MODULE.wasm < CONTENT
"use strict";

const fs = require("fs");

const code = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
const wasm = new WebAssembly.Instance(code).exports;
const content = fs.readFileSync(0);
new Uint8Array(wasm.memory.buffer).set(content, wasm.portable_input());
const hash = BigInt.asUintN(64, wasm.portable_verify(content.length));
console.log(hash.toString(16).padStart(16, "0"));
