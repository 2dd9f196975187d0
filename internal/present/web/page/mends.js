// Asks for mends, and lets one be tried on the map, and kept.

import { ask } from "./api.js";
import { button, element, make, notify, refill } from "./dom.js";
import * as history from "./history.js";

/** @import { News } from "./types.js" */

/** @param {News} news */
export function show({ repair, check, problem, playground }) {
  const mends = repair.mends ?? [];
  element("mend-panel").hidden = problem !== null || (check.verdict !== "fail" && mends.length === 0);
  element("find-mend").hidden = repair.searching || mends.length > 0;
  element("mend-note").textContent = repair.searching ? "Searching for a mend…" : repair.note;
  refill(element("mends"), mends.map((text, i) => {
    const isTried = repair.tried === i + 1;
    const card = button("card", () => ask("tryMend", isTried ? 0 : i + 1), make("strong", "", text));
    return Object.assign(card, { id: `mend-${i + 1}`, ariaPressed: String(isTried) });
  }));
  element("trial").hidden = repair.tried === 0;
  element("trial-text").textContent = `Only a trial: ${mends[repair.tried - 1]}.`;
  element("keep-mend").hidden = !playground;
}

element("find-mend").onclick = () => ask("mend", {});
element("end-trial").onclick = () => ask("tryMend", 0);
element("keep-mend").onclick = async () => {
  const draft = history.current();
  const outcome = draft && (await ask("keepMend", draft));
  if (outcome?.refusal) notify(outcome.refusal);
  else if (outcome && draft === history.current()) history.change(outcome.value);
};
