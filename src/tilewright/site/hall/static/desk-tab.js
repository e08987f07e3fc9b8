/** @param {import("/static/tournaments/desk.js").Desk} desk */
export function hallTab(desk) {
  return async () => void desk;
}
