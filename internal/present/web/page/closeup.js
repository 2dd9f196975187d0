// Decides which part of a large map is drawn again with larger cells, so that each thing fits its own.

import * as camera from "./camera.js";

/** @import { Window } from "./types.js" */

const CELLS = [2, 4, 7, 10, 14, 18, 24, 40]; // few, so that a small zoom needs no new drawing
const ROOMY_CELL = 24; // from which a picture's own marks fit their cells
const SPARE = 0.3; // of the sight, on each side, so that a small pan needs none either

/**
 * Returns the close-up for what is in sight: the present one if that will do, or null if the picture itself will.
 * @param {number} pictureCell
 * @param {Window | null} present
 * @returns {Window | null}
 */
export function windowFor(pictureCell, present) {
  const { min, max, cell: onScreen } = camera.sight();
  const cell = CELLS.findLast((each) => each <= onScreen + 0.01) ?? 0;
  if (cell <= pictureCell || pictureCell >= ROOMY_CELL) return null;
  if (present?.cell === cell && present.min.X <= min.X && present.min.Y <= min.Y && present.max.X >= max.X && present.max.Y >= max.Y) return present;
  const [dx, dy] = [(max.X - min.X) * SPARE, (max.Y - min.Y) * SPARE];
  return { min: { X: min.X - dx, Y: min.Y - dy }, max: { X: max.X + dx, Y: max.Y + dy }, cell };
}
