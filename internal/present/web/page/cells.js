// Finds the cell under the pointer, and outlines one.

import * as camera from "./camera.js";
import { element } from "./dom.js";
import * as stage from "./stage.js";

/** @import { Place } from "./types.js" */

/** @typedef {{floor: number, X: number, Y: number}} Spot a cell, counted from its floor's top left */

export const floors = () => stage.picture()?.floors ?? [];

/**
 * @param {MouseEvent} event
 * @returns {Spot | undefined}
 */
export function spotAt(event) {
  const { x, y } = camera.pointAt(event);
  const cell = stage.picture()?.cell ?? 1;
  return floors()
    .map(({ left, top }, floor) => ({ floor, X: Math.floor((x - left) / cell), Y: Math.floor((y - top) / cell) }))
    .find((spot) => isWithin(spot, floors()[spot.floor].ring));
}

/**
 * @param {Spot} spot
 * @param {number} margin how far beyond its floor it may be
 */
export function isWithin({ floor, X, Y }, margin = 0) {
  const { columns, rows } = floors()[floor];
  return Math.min(X, Y) >= -margin && X < columns + margin && Y < rows + margin;
}

/**
 * @param {Spot} spot
 * @returns {Place}
 */
export function placeOf({ floor, X, Y }) {
  const { name, minX, minY, xs, ys } = floors()[floor];
  return { floor: name, x: xs?.[X] ?? minX + X, y: ys?.[Y] ?? minY + Y };
}

/**
 * Outlines a cell and names its place, and returns its middle in the picture.
 * @param {Spot | undefined} spot
 */
export function point(spot) {
  const [cursor, cell, part] = [element("cursor", SVGRectElement), stage.picture()?.cell, spot && floors()[spot.floor]];
  cursor.setAttribute("visibility", part ? "visible" : "hidden");
  element("place").textContent = "";
  if (!spot || !part || !cell) return undefined;
  const box = { x: part.left + spot.X * cell, y: part.top + spot.Y * cell, width: cell, height: cell, rx: cell / 10 };
  for (const [name, value] of Object.entries(box)) cursor.setAttribute(name, String(value));
  const { floor, x, y } = placeOf(spot);
  element("place").textContent = `${floors().length > 1 ? `${floor}:` : ""}${x},${y}`;
  return { X: box.x + cell / 2, Y: box.y + cell / 2 };
}
