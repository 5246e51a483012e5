// Pictures that are made once and drawn often: a canvas cannot tint or turn a sprite as it draws.

import { download } from "./module.js";

/** Frames up to this size are tinted with their neighbours, as each picture in use has a cost. */
const SMALL_FRAME = 64;
const ROW_TILES = 16; // PAINT_MAX_TILES
const MAX_PICTURES = 256;
export const WHITE = 0xffffff;

/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} */
export function contextOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {number} rgb @returns {string} */
export function styleOf(rgb) {
    return `#${rgb.toString(16).padStart(6, "0")}`;
}

export class Pictures {
    constructor() {
        /** @type {CanvasImageSource} the game's sprites, once they have been loaded */
        this.sheet = new Image();
        this.sheetWidth = 0;
        this.scratch = "OffscreenCanvas" in window ? new OffscreenCanvas(1, 1) : null;
        this.context = this.scratch?.getContext("2d");
        /** @type {Map<number, Map<number, CanvasImageSource>>} by colour, and then by place */
        this.cutOuts = new Map();
        /** @type {Map<number, CanvasImageSource>} by their frames */
        this.rows = new Map();
        this.count = 0;
        /** Where the frame is in the last cut-out that was asked for. */
        this.frameX = 0;
    }

    /** @param {string} url of sprites.webp */
    async load(url) {
        const sheet = await createImageBitmap(await (await download(url)).blob());
        Object.assign(this, { sheet, sheetWidth: sheet.width });
    }

    clear() {
        this.cutOuts.clear();
        this.rows.clear();
    }

    /**
     * A bitmap where it can be, which is quicker than a canvas both to make and to draw.
     * @type {(width: number, height: number,
     *         draw: (context: CanvasRenderingContext2D) => void) => CanvasImageSource}
     */
    make(width, height, draw) {
        const { scratch, context } = this;
        if (++this.count % MAX_PICTURES === 0) {
            this.clear();
        }
        if (scratch && context) {
            Object.assign(scratch, { width, height });
            draw(context);
            return scratch.transferToImageBitmap();
        }
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        draw(contextOf(canvas));
        return canvas;
    }

    /**
     * A frame, turned, and with its colours multiplied. It is at `frameX` in the picture's top.
     * @type {(rgb: number, flipped: number, x: number, y: number, width: number,
     *         height: number) => CanvasImageSource}
     */
    cutOut(rgb, flipped, x, y, width, height) {
        const isSmall = width <= SMALL_FRAME && height <= SMALL_FRAME;
        const span = isSmall ? this.sheetWidth : width;
        const inset = isSmall ? x : 0;
        const place = (2 * (y * this.sheetWidth + (isSmall ? height : x)) + flipped) *
            (isSmall ? -1 : 1);
        this.frameX = flipped ? span - inset - width : inset;
        let picture = this.cutOuts.get(rgb)?.get(place);
        if (!picture) {
            picture = this.tint(rgb, flipped, x - inset, y, span, height);
            this.cutOuts.set(rgb, (this.cutOuts.get(rgb) || new Map()).set(place, picture));
        }
        return picture;
    }

    /** @type {Pictures["cutOut"]} */
    tint(rgb, flipped, x, y, width, height) {
        return this.make(width, height, context => {
            context.setTransform(flipped ? -1 : 1, 0, 0, 1, flipped ? width : 0, 0);
            context.imageSmoothingEnabled = false;
            context.drawImage(this.sheet, -x, -y);
            if (rgb !== WHITE) {
                context.globalCompositeOperation = "multiply";
                context.fillStyle = styleOf(rgb);
                context.fillRect(0, 0, width, height);
                context.globalCompositeOperation = "destination-in";
                context.drawImage(this.sheet, -x, -y);
            }
        });
    }

    /**
     * The longest row of tiles: see browser_tiles().
     * @type {(cycle: number, stride: number, x: number, y: number, width: number,
     *         height: number) => CanvasImageSource}
     */
    row(cycle, stride, x, y, width, height) {
        const start = y * this.sheetWidth + x;
        const place = (start * ROW_TILES + cycle - 1) * 2 * this.sheetWidth + stride;
        let row = this.rows.get(place);
        if (!row) {
            this.rows.set(place, (row = this.repeat(cycle, stride, x, y, width, height)));
        }
        return row;
    }

    /** @type {Pictures["row"]} */
    repeat(cycle, stride, x, y, width, height) {
        return this.make(width * ROW_TILES, height, context => {
            for (let i = 0; i < ROW_TILES; i++) {
                context.drawImage(this.sheet, x + i % cycle * stride, y, width, height,
                                  i * width, 0, width, height);
            }
        });
    }
}
