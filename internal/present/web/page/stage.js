// Shows pictures and frames, and finds the cell under the pointer.

import * as camera from "./camera.js";
import { drawing, element, make, showLabels } from "./dom.js";

/** @import { FloorPart, Frame, Picture, Place } from "./types.js" */

/** @typedef {{floor: FloorPart, column: number, row: number}} Spot a cell, counted from its floor's top left */

/** @type {Picture | undefined} */
let shown;

/**
 * @param {Picture} picture
 * @param {string} overlay
 */
export function showPicture(picture, overlay) {
  shown = picture;
  element("ground", SVGGElement).replaceChildren(drawing(picture.ground));
  showOverlay(overlay);
  showLabels(element("legend"), picture.legend);
  camera.frame(picture);
}

/** @param {string} overlay */
export function showOverlay(overlay) {
  element("overlay", SVGGElement).replaceChildren(drawing(overlay));
}

/** @param {Frame | null} frame */
export function showHeld(frame) {
  showLabels(element("held"), frame?.held ?? []);
  if (!frame?.held.length) element("held").append(make("li", "quiet", "nothing"));
}

export function floors() {
  return shown?.floors ?? [];
}

/**
 * @param {MouseEvent} event
 * @returns {Spot | undefined}
 */
export function spotAt(event) {
  const { x, y } = camera.pointAt(event);
  const cell = shown?.cell ?? 1;
  return floors()
    .map((floor) => ({ floor, column: Math.floor((x - floor.left) / cell), row: Math.floor((y - floor.top) / cell) }))
    .find(({ floor, column, row }) => Math.min(column, row) >= -floor.ring && column < floor.columns + floor.ring && row < floor.rows + floor.ring);
}

/**
 * @param {Spot} spot
 * @returns {Place}
 */
export function placeOf({ floor, column, row }) {
  return { floor: floor.name, x: floor.xs?.[column] ?? floor.minX + column, y: floor.ys?.[row] ?? floor.minY + row };
}

/**
 * Outlines a cell and names its place, and returns its middle in the picture.
 * @param {Spot | undefined} spot
 */
export function point(spot) {
  const cursor = element("cursor", SVGRectElement);
  cursor.setAttribute("visibility", spot ? "visible" : "hidden");
  element("place").textContent = "";
  if (!spot || !shown) return undefined;
  const { cell } = shown;
  const box = { x: spot.floor.left + spot.column * cell, y: spot.floor.top + spot.row * cell, width: cell, height: cell, rx: cell / 10 };
  for (const [name, value] of Object.entries(box)) cursor.setAttribute(name, String(value));
  const { floor, x, y } = placeOf(spot);
  element("place").textContent = `${shown.floors.length > 1 ? `${floor}:` : ""}${x},${y}`;
  return { x: box.x + cell / 2, y: box.y + cell / 2 };
}
