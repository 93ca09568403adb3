// What is known of the engine. `follow.js` keeps it true, and the views draw it.

import { json, request } from "./api.js";

/** `requests` has the figures of replies, and of abandoned and failed requests, oldest first. */
export const engine = { online: false, status: null, requests: [] };

export const isAbandoned = (figures) => figures.finish_reason === "abandoned";
export const isReply = (figures) => !figures.error && !isAbandoned(figures);
export const isCut = (figures) => isReply(figures) && !["stop", "tool_calls"].includes(figures.finish_reason);
export const isUpstreams = (figures) => figures.served_by === "upstream";

/** The next status would bring the new settings too, but a draw may come before it. */
export async function saveSettings(changes) {
  const settings = await json(await request("PATCH", "api/settings", changes));
  engine.status = { ...engine.status, settings };
}
