import { Board } from "../board/board.js";
import { Tiles } from "../board/tiles.js";
import { byId } from "../lib/dom.js";

const frame = byId("board");
const [rules, board] = [frame.dataset.rules, frame.dataset.squares].map((text) =>
  JSON.parse(text ?? ""),
);
new Board(frame, new Tiles(rules)).show({ board });
