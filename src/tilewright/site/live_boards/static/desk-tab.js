/** @param {import("/static/tournaments/desk.js").Desk} desk */
export function liveTab(desk) {
  return async () => void desk;
}
