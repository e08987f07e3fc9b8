/** Draws the example board of a reference page. */

import { Board } from "/static/core/board/board.js";
import { Tiles } from "/static/core/board/tiles.js";
import { byId } from "/static/core/dom.js";

const frame = byId("board");
const { rules = "", squares = "" } = frame.dataset;
new Board(frame, new Tiles(JSON.parse(rules))).show({ board: JSON.parse(squares) });
