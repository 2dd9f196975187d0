// Reaches the engine in `latchkey serve`.

/** @import { Link } from "./types.js" */

/** @type {Link} */
export const serverLink = {
  async call(name, request, signal) {
    let response, text;
    try {
      response = await fetch(`api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: request, signal });
      text = await response.text();
    } catch {
      return null; // the stream of events reports a server that is gone
    }
    if (!response.ok) throw new Error(text);
    return text;
  },

  // A hidden tab lets go of its connection, as a browser allows few.
  connect(onNews, onLoss) {
    /** @type {EventSource | undefined} */
    let events;
    const open = () => {
      events?.close();
      events = new EventSource("api/events");
      events.onerror = () => onLoss("The server has stopped. Waiting for it…");
      events.onmessage = (event) => onNews(event.data);
    };
    document.addEventListener("visibilitychange", () => (document.hidden ? events?.close() : open()));
    open();
  },
};
