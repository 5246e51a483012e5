// Carries out the drawing calls of browser.h on a canvas. Edges are rounded to device pixels, so
// that tiles meet with no seams.

/** The stage of view/draw.h, which the canvas shows in its middle. */
const STAGE_WIDTH = 800;
const STAGE_HEIGHT = 600;
const HALF_CAP_HEIGHT = 0.37;
const WHITE = 0xffffff;
const MAX_TINTED = 512;

/** @param {number} color 0xRRGGBBAA @returns {string} its colour, opaque */
function cssColor(color) {
    return `#${(color >>> 8).toString(16).padStart(6, "0")}`;
}

/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} */
function contextOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @typedef {[x: number, y: number, width: number, height: number]} Box */

export class Painter {
    /** @param {HTMLCanvasElement} canvas @param {HTMLImageElement} sheet the game's sprites */
    constructor(canvas, sheet) {
        this.canvas = canvas;
        this.context = contextOf(canvas);
        this.sheet = sheet;
        this.family = getComputedStyle(canvas).fontFamily;
        /** @type {Map<string, HTMLCanvasElement>} */
        this.tinted = new Map();
        this.scale = 1;
        this.left = 0;
        this.top = 0;
    }

    /**
     * Fits the canvas to its place on the page, and paints a frame.
     * @param {(aspect: number) => void} paint
     */
    frame(paint) {
        const { canvas, context } = this;
        const width = Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 1);
        const height = Math.max(Math.round(canvas.clientHeight * devicePixelRatio), 1);
        if (canvas.width !== width || canvas.height !== height) {
            Object.assign(canvas, { width, height });
        }
        this.scale = Math.min(width / STAGE_WIDTH, height / STAGE_HEIGHT);
        this.left = (width - STAGE_WIDTH * this.scale) / 2;
        this.top = (height - STAGE_HEIGHT * this.scale) / 2;
        context.imageSmoothingEnabled = this.scale < 0.5;
        context.clearRect(0, 0, width, height);
        context.save();
        paint(width / height);
        context.restore();
    }

    /** @param {Box} box on the stage @returns {Box} on the canvas */
    place([x, y, width, height]) {
        const left = Math.round(this.left + x * this.scale);
        const top = Math.round(this.top + y * this.scale);
        return [
            left,
            top,
            Math.round(this.left + (x + width) * this.scale) - left,
            Math.round(this.top + (y + height) * this.scale) - top,
        ];
    }

    /** @param {number} color */
    useColor(color) {
        this.context.globalAlpha = (color & 0xff) / 0xff;
        this.context.fillStyle = cssColor(color);
    }

    /** @param {number} size */
    useFont(size) {
        this.context.font = `bold ${size * this.scale}px ${this.family}`;
    }

    /** @param {Box} box */
    clip(box) {
        this.context.restore();
        this.context.save();
        this.context.beginPath();
        this.context.rect(...this.place(box));
        this.context.clip();
    }

    /** @param {Box} box @param {number} color */
    fill(box, color) {
        this.useColor(color);
        this.context.fillRect(...this.place(box));
    }

    /** @param {Box} box @param {number} color */
    line(box, color) {
        const { context } = this;
        const [x, y, dx, dy] = this.place(box);
        this.useColor(color);
        context.strokeStyle = context.fillStyle;
        context.lineWidth = 2 * this.scale;
        context.beginPath();
        context.moveTo(x, y);
        context.lineTo(x + dx, y + dy);
        context.stroke();
    }

    /** @param {string} text @param {number} size @returns {number} */
    textWidth(text, size) {
        this.useFont(size);
        return this.context.measureText(text).width / this.scale;
    }

    /**
     * @param {string} text
     * @param {number} x
     * @param {number} y the middle of its capitals
     * @param {number} size
     * @param {number} color
     */
    text(text, x, y, size, color) {
        const [left, baseline] = this.place([x, y + size * HALF_CAP_HEIGHT, 0, 0]);
        this.useColor(color);
        this.useFont(size);
        this.context.fillText(text, left, baseline);
    }

    /**
     * A frame on its own, so that no neighbour bleeds into it, with its colours multiplied.
     * @param {Box} frame in the sheet
     * @param {number} tint
     * @returns {HTMLCanvasElement}
     */
    cutOut(frame, tint) {
        const [x, y, width, height] = frame;
        const key = `${x},${y},${tint >>> 8}`;
        const known = this.tinted.get(key);
        if (known) {
            return known;
        }
        const picture = Object.assign(document.createElement("canvas"), { width, height });
        const context = contextOf(picture);
        context.drawImage(this.sheet, -x, -y);
        if (tint >>> 8 !== WHITE) {
            context.globalCompositeOperation = "multiply";
            context.fillStyle = cssColor(tint);
            context.fillRect(0, 0, width, height);
            context.globalCompositeOperation = "destination-in";
            context.drawImage(this.sheet, -x, -y);
        }
        if (this.tinted.size >= MAX_TINTED) {
            this.tinted.clear();
        }
        this.tinted.set(key, picture);
        return picture;
    }

    /** @param {Box} box @param {Box} frame @param {number} tint @param {boolean} flipped */
    sprite(box, frame, tint, flipped) {
        const { context } = this;
        const [x, y, width, height] = this.place(box);
        context.globalAlpha = (tint & 0xff) / 0xff;
        context.setTransform(flipped ? -1 : 1, 0, 0, 1, flipped ? x + width : x, y);
        context.drawImage(this.cutOut(frame, tint), 0, 0, width, height);
        context.resetTransform();
    }
}
