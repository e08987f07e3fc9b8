/** Drags a tile with a mouse or a finger. A press that hardly moves still counts as a click. */

const DRAG_THRESHOLD = 6; // pixels

/**
 * @param {PointerEvent} press
 * @param {HTMLElement} tile
 * @param {(under: Element | null, x: number) => void} drop Gets the element under the pointer, and its x.
 */
export function startDrag(press, tile, drop) {
  if (press.button || !press.isPrimary) return;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const carried = /** @type {HTMLElement} */ (tile.cloneNode(true));
  /** @type {Element | null | undefined} */
  let target;
  /** @param {PointerEvent} event */
  const under = (event) => document.elementFromPoint(event.clientX, event.clientY);
  const end = () => {
    listening.abort();
    carried.remove();
    tile.classList.remove("lifted");
    target?.classList.remove("target");
  };

  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!carried.isConnected) {
      const moved = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (moved < DRAG_THRESHOLD) return;
      carried.removeAttribute("id");
      carried.classList.add("carried");
      carried.style.setProperty("--square", `${Math.max(tile.offsetWidth, 44)}px`);
      document.body.append(carried);
      tile.classList.add("lifted");
    }
    carried.style.left = `${event.clientX}px`;
    // The tile is drawn above a finger, which would otherwise hide it.
    carried.style.top = `${event.clientY - (event.pointerType === "touch" ? 44 : 0)}px`;
    target?.classList.remove("target");
    target = under(event)?.closest(".square-of-board");
    target?.classList.add("target");
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    const dragged = carried.isConnected;
    end();
    if (!dragged) return;
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    drop(under(event), event.clientX);
  };

  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", end, options);
}
