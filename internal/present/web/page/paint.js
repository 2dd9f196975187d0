// Turns the pointer and the keys into strokes.

import * as brushes from "./brushes.js";
import * as camera from "./camera.js";
import * as cells from "./cells.js";
import { ARROWS, notify } from "./dom.js";
import * as edits from "./edits.js";

/** @type {cells.Spot} */
let cursor = { floor: 0, X: 1, Y: 1 };

/**
 * Outlines the cell that the keys would paint, after moving it by so much. Past a floor's side lies the next floor.
 * @param {{x: number, y: number}} by
 */
export function showCursor(by = { x: 0, y: 0 }) {
  const floors = cells.floors();
  if (floors.length === 0) return undefined;
  const within = (/** @type {number} */ at, /** @type {number} */ count) => Math.min(Math.max(at, 0), count - 1);
  let [floor, X] = [within(cursor.floor, floors.length), cursor.X + by.x];
  if (by.x > 0 && X >= floors[floor].columns && floor + 1 < floors.length) [floor, X] = [floor + 1, 0];
  else if (X < 0 && floor > 0) [floor, X] = [floor - 1, Infinity];
  cursor = { floor, X: within(X, floors[floor].columns), Y: within(cursor.Y + by.y, floors[floor].rows) };
  return cells.point(cursor);
}

/**
 * Paints a cell, and returns a function that takes the stroke on to another, which may be many cells away.
 * @param {cells.Spot} first
 */
function stroke(first) {
  if (document.body.classList.contains("outdated")) {
    notify("This map is of an earlier text. Mend the error first, or undo.");
    return () => {};
  }
  const { floor, ...start } = (cursor = first);
  const path = [start];
  const extend = edits.make({ do: "paint", floor, brush: brushes.name(), cells: path });
  return (/** @type {cells.Spot | undefined} */ to) => {
    const from = path[path.length - 1];
    const steps = to?.floor === floor ? Math.max(Math.abs(to.X - from.X), Math.abs(to.Y - from.Y)) : 0;
    if (!to || steps === 0) return;
    for (let i = 1; i <= steps; i++) path.push({ X: Math.round(from.X + ((to.X - from.X) * i) / steps), Y: Math.round(from.Y + ((to.Y - from.Y) * i) / steps) });
    cursor = to;
    extend();
  };
}

/**
 * Returns what paints for the rest of a drag.
 * @param {PointerEvent} down where it begins, which may be beside the map
 */
export function drag(down) {
  /** @type {ReturnType<typeof stroke> | undefined} */
  let goOn;
  const move = (/** @type {PointerEvent} */ event) => {
    const spot = cells.spotAt(event);
    if (goOn) goOn(spot);
    else if (spot) goOn = stroke(spot);
  };
  move(down);
  return move;
}

/**
 * Handles a key of paint mode on the map, and reports whether it was one.
 * @param {KeyboardEvent} event
 */
export function press({ key }) {
  const middle = ARROWS[key] && showCursor(ARROWS[key]);
  if (middle) camera.keepInSight(middle);
  else if ((key === " " || key === "Enter") && showCursor()) stroke(cursor);
  else return false;
  return true;
}
