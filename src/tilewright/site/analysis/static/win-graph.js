/** Draws the graph of the first player's chance of winning after each turn. */

import { GRADE_MARKS } from "/static/core/board/panels.js";
import { svg } from "/static/core/dom.js";
import { percent } from "/static/core/format.js";

const [WIDTH, HEIGHT, MARGIN] = [340, 96, 5];

/**
 * @param {Api["GradedTurnView"][]} turns
 * @param {string[]} names
 * @param {number} now The turn that is on the board.
 * @param {(turn: number) => void} goTo
 */
export function winGraph(turns, names, now, goTo) {
  const width = WIDTH / turns.length;
  /** @param {number} turn */
  const x = (turn) => width * (turn - 0.5);
  /** @param {number} win */
  const y = (win) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - win);
  const known = turns.flatMap(({ turn, win, grade }) => (win === null ? [] : { turn, win, grade }));
  if (!known.length) return null;
  const [middle, end] = [y(0.5), known[known.length - 1]];
  const points = known.map(({ turn, win }) => `${x(turn)},${y(win)}`);
  const curve = `0,${middle} ${points.join(" ")} ${WIDTH},${y(end.win)}`;
  // The area under the curve is drawn twice, each time cropped to one player's half of the graph.
  const halves = Object.entries({ above: 0, below: middle }).map(([side, top]) => {
    const area = svg("polygon", { class: side, points: `${curve} ${WIDTH},${middle}` });
    return svg("svg", { y: top, height: middle, viewBox: `0 ${top} ${WIDTH} ${middle}` }, area);
  });
  const chances = known.map(({ win }) => percent(win)).join(", ");
  const about = `The chance that ${names[0]} wins, after each turn: ${chances}`;
  const marked = known.filter(({ grade }) => grade in GRADE_MARKS);
  const clickAreas = turns.map(({ turn, win }) => {
    const title = `Turn ${turn}${win === null ? "" : `: ${names[0]} ${percent(win)}`}`;
    const box = { class: "reach", x: x(turn) - width / 2, width, height: HEIGHT };
    return svg("rect", { ...box, onclick: () => goTo(turn) }, svg("title", {}, title));
  });
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": about },
    halves,
    svg("line", { class: "guide", x2: WIDTH, y1: middle, y2: middle }),
    svg("text", { x: 5, y: 13 }, names[0]),
    svg("text", { x: 5, y: HEIGHT - 6 }, names[1]),
    now <= turns.length && svg("line", { class: "now", x1: x(now), x2: x(now), y2: HEIGHT }),
    svg("polyline", { class: "curve", points: curve }),
    marked.map((at) => svg("circle", { class: at.grade, cx: x(at.turn), cy: y(at.win), r: 3.5 })),
    clickAreas,
  );
}
