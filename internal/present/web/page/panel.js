// Shows the news in words: the verdict, the findings, the answers, and what is wrong with the file.

import { element, make, showVerdict } from "./dom.js";

/** @import { News, View } from "./types.js" */

/** @param {View} view */
export function isFinding(view) {
  return view.id.startsWith("finding");
}

/**
 * @param {News} news
 * @param {(id: string) => void} pick called with the view that is clicked
 */
export function showNews(news, pick) {
  const check = news.problem ? { verdict: "error", tone: "bad" } : news.check.verdict ? news.check : { verdict: "checking…", tone: "" };
  showVerdict(element("verdict"), check);
  document.title = `${check.verdict} · ${news.file} · latchkey`;
  element("file").textContent = news.file;
  element("check-note").textContent = news.check.note;

  const card = (/** @type {View} */ view) => {
    const heading = make("span", "row", make("strong", "", view.title), showVerdict(make("span", "chip"), view));
    const button = make("button", "card", heading, make("span", "quiet", view.note));
    button.id = `view-${view.id}`;
    button.onclick = () => pick(view.id);
    return make("li", "", button);
  };
  const focused = document.activeElement?.id ?? "";
  element("findings").replaceChildren(...news.views.filter(isFinding).map(card));
  element("answers").replaceChildren(...news.views.filter((view) => !isFinding(view)).map(card));
  if (news.searching) element("answers").append(make("li", "quiet", "Searching…"));
  if (focused.startsWith("view-")) document.getElementById(focused)?.focus({ preventScroll: true });
  element("remarks").replaceChildren(...news.remarks.map((remark) => make("li", "", remark)));

  element("problem").hidden = !news.problem;
  element("problem-where").textContent = news.problem?.where ?? "";
  element("problem-message").textContent = news.problem?.message ?? "";
  element("problem-hint").textContent = news.problem?.hint ?? "";
}

/**
 * Marks the view that is on the map, and points the links that save it there.
 * @param {number} revision
 * @param {string} id
 */
export function markView(revision, id) {
  for (const card of document.querySelectorAll("button.card")) card.ariaPressed = String(card.id === `view-${id}`);
  for (const type of ["svg", "png"]) {
    element(`save-${type}`, HTMLAnchorElement).href = `api/download?revision=${revision}&view=${id}&type=${type}`;
  }
}
