// The shapes of what the server sends. Each mirrors a Go type of the same name in this package or in package render.

/** @typedef {{verdict: string, tone: string, note: string}} Caption */
/** @typedef {Caption & {id: string, title: string}} View */
/** @typedef {{where: string, message: string, hint: string}} Problem */

/**
 * @typedef {object} News
 * @property {string} file
 * @property {boolean} playground
 * @property {string} source
 * @property {number} edit
 * @property {Problem | null} problem
 * @property {number} revision
 * @property {number} players
 * @property {boolean} outside
 * @property {number | null} limit
 * @property {boolean} searching
 * @property {Caption} check
 * @property {View[]} views
 * @property {string[]} remarks
 */

/** @typedef {{icon: string, text: string}} Label */
/** @typedef {{move: number, text: string}} Step */
/** @typedef {{X: number, Y: number}} Point */
/** @typedef {{floor: string, x: number, y: number}} Place */
/** @typedef {Record<"left" | "top" | "minX" | "minY" | "columns" | "rows" | "ring" | "line" | "column", number> & {name: string, xs?: number[], ys?: number[]}} FloorPart */

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {number} cell
 * @property {FloorPart[]} floors
 * @property {string} ground
 * @property {string} overview
 * @property {Label[]} legend
 * @property {number} moves
 * @property {Step[]} steps
 */

/** @typedef {{overlay: string, held: Label[], cost: number, players: Point[] | null}} Frame */
/** @typedef {{revision: number, moves: string, start: Place | null}} PlayRequest */
/** @typedef {Frame & {made: number, won: boolean, refusal: string}} PlayReply */
/** @typedef {{answer: "yes" | "no" | "undecided", fatal: number | null}} WinnableReply */
/** @typedef {{examples: {title: string, source: string}[], brushes: {glyph: string, name: string, icon: string}[]}} Toolbox */

/**
 * What each endpoint takes and gives.
 * @typedef {object} Endpoints
 * @property {[{revision: number, view: string}, Picture]} picture
 * @property {[{revision: number, view: string, move: number}, Frame]} frame
 * @property {[PlayRequest, PlayReply]} play
 * @property {[PlayRequest, WinnableReply]} winnable
 * @property {[{}, Toolbox]} toolbox
 * @property {[{source: string}, number]} source
 */

export {};
