// What browsers have and TypeScript 4.8 does not know of.

declare class CompressionStream extends TransformStream<Uint8Array, Uint8Array> {
    constructor(format: "deflate-raw");
}
declare class DecompressionStream extends CompressionStream {}

interface Navigator {
    keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

interface IDBDatabase {
    transaction(name: string, mode: IDBTransactionMode, options: { durability: string }): IDBTransaction;
}

declare class OffscreenCanvas {
    constructor(width: number, height: number);
    getContext(kind: "2d"): CanvasRenderingContext2D | null;
    transferToImageBitmap(): ImageBitmap;
}

// What ed25519.js adds to the page.

interface Ed25519 {
    newKey(): Uint8Array;
    sign(text: Uint8Array, key: Uint8Array): Uint8Array;
}

interface Window {
    ed25519?: Ed25519;
}
