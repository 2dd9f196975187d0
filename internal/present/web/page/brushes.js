// The palette.

import { drawing, element, make } from "./dom.js";

/** @import { Brush } from "./types.js" */

/** @type {(Brush & {radio: HTMLInputElement})[]} */
let palette = [];
let chosen = 0;

export const name = () => palette[chosen]?.name ?? "";

/** @param {number} index */
function choose(index) {
  chosen = (index + palette.length) % palette.length;
  palette[chosen].radio.checked = true;
  element("brush-name").textContent = name();
}

/** @param {Brush[]} brushes */
export function show(brushes) {
  palette = brushes.map((brush, i) => {
    const radio = Object.assign(make("input", ""), { type: "radio", name: "brush", value: brush.name, ariaLabel: brush.name, onchange: () => choose(i) });
    return { ...brush, radio };
  });
  element("brushes").replaceChildren(...palette.map(({ radio, icon, name, key }) =>
    Object.assign(make("label", "", radio, drawing(icon), make("kbd", "", key), make("span", "", name)), { title: `${name}: press ${key}` })));
  choose(0);
}

/**
 * Handles a key that picks a brush, and reports whether it was one.
 * @param {KeyboardEvent} event
 */
export function press({ key }) {
  const index = palette.findIndex((brush) => brush.key === key);
  if (index >= 0) choose(index);
  else if (palette.length > 0 && (key === "[" || key === "]")) choose(chosen + (key === "[" ? -1 : 1));
  else return false;
  return true;
}
