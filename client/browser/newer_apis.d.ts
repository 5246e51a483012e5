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
