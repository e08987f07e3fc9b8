/** Draws the example board of a reference page. */

import { Board } from "/static/core/board/board.js";
import { Tiles } from "/static/core/board/tiles.js";
import { byId } from "/static/core/dom.js";

const frame = byId("board");
const [rules, board] = [frame.dataset.rules, frame.dataset.squares].map((text) =>
  JSON.parse(text ?? ""),
);
new Board(frame, new Tiles(rules)).show({ board });
