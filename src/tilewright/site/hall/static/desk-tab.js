/** The desk's Hall tab: the round clock, the event's logo and the players' photographs. */

import { clockControls } from "./clock-controls.js";
import { pictureControls } from "./picture-controls.js";

/** @param {import("/static/tournaments/desk.js").Desk} desk */
export function hallTab(desk) {
  const parts = [clockControls(), pictureControls(desk)];
  return async () => void (await Promise.all(parts.map((draw) => draw())));
}
