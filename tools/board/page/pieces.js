// The pieces, each drawn in a square of 100.

/** @import { Cell, State } from "./api.js" */
import { svg } from "./dom.js";

/** @type {(x: number, y: number, radius: number) => string} */
export const circle = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

const BASE = "M24 88h52v-6q0-6-6-6H30q-6 0-6 6z";
const CROWN = "M33 60l-4-22 12 9 9-15 9 15 12-9-4 22z";

/**
 * Each figure's solid parts from back to front, and then the lines that are cut into it.
 * @type {Record<string, string[]>}
 */
const FIGURES = {
  pawn: [
    "M43 52c-1 11-5 18-11 24h36c-6-6-10-13-11-24z",
    circle(50, 34, 12),
    "M40 45h20a3.5 3.5 0 0 1 0 7H40a3.5 3.5 0 0 1 0-7z",
    "",
  ],
  rook: ["M28 18h10v8h7v-8h10v8h7v-8h10v17l-7 6 2 27 4 8H29l4-8 2-27-7-6z", "M38 41h24M36 68h28"],
  bishop: [
    circle(50, 15, 5),
    "M50 20c11 8 18 18 17 28-.5 6-4 10-8 13 0 7 3 12 9 15H32c6-3 9-8 9-15-4-3-7.5-7-8-13-1-10 6-20 17-28z",
    "M56 34l-8 13M44 61h12",
  ],
  knight: [
    "M31 76c0-13 13-18 17-30-4 4-9 5-14 7l-6 6c-4 2-11-2-10-8 3-7 9-13 12-20 2-4 5-6 8-7l1-11 9 8c20 1 29 20 25 55z",
    `${circle(37, 36, 1.2)}M55 29c9 6 12 20 11 38`,
  ],
  queen: [
    "M31 76l2-9-15-34 17 16-1-26 11 24 5-29 5 29 11-24-1 26 17-16-15 34 2 9z",
    [circle(17, 30, 4.5), circle(33, 20, 4.5), circle(50, 15, 4.5)].join("") +
      [circle(67, 20, 4.5), circle(83, 30, 4.5)].join(""),
    "M37 66q13-4 26 0",
  ],
  king: [
    "M47 8h6v6h6v6h-6v10h-6V20h-6v-6h6z",
    "M50 52c-13-14-9-24 0-24s13 10 0 24z",
    "M31 76l2-9C22 58 17 51 19 43c3-11 20-11 31 5 11-16 28-16 31-5 2 8-3 15-14 24l2 9z",
    "M50 51v10M37 66q13-4 26 0",
  ],
  cannon: [
    "M68 20l10 17-5 3-2-2-36 26c-14 9-26-10-12-19l41-20-1-2z",
    circle(48, 62, 16),
    "M48 51v22M37 62h22M40 54l16 16M56 54L40 70",
  ],
  elephant: [
    "M40 76c1-7 0-13-3-18-5 0-7 4-6 10 1 9-14 10-15 0-1-12 2-20 5-28 4-13 15-19 28-17 19 2 26 24 22 53z",
    "M49 32c10-10 27-6 27 8 0 12-9 22-17 21-7-1-7-8-10-12",
    circle(34, 41, 1.2),
  ],
};

/** @type {Record<string, string>} */
const LOOKALIKES = { commoner: "king", horse: "knight", fersAlfil: "elephant", alfil: "elephant" };

/**
 * The pieces that move as a knight and as another.
 * @type {Record<string, string>}
 */
const RIDERS = { archbishop: "bishop", chancellor: "rook", amazon: "queen", centaur: "king" };

/** @type {(d: string) => SVGElement} */
const solid = (d) => svg("path", { d, class: "solid" });

/** @type {(d: string) => SVGElement} */
const cut = (d) => svg("path", { d, class: "cut" });

/** @type {(name: string) => SVGElement[]} */
const figure = (name) =>
  FIGURES[name].map((part, index, parts) => (index < parts.length - 1 ? solid(part) : cut(part)));

/** @type {(name: string, symbol: string) => SVGElement[]} */
function chessPiece(name, symbol) {
  if (name in FIGURES) return [...figure(name), solid(BASE)];
  if (name in RIDERS) {
    const behind = svg("g", { transform: "translate(24 0) scale(.84 1)" }, ...figure(RIDERS[name]));
    const knight = svg("g", { transform: "translate(-6 14) scale(.82)" }, ...figure("knight"));
    return [behind, knight, solid("M14 88h74v-6q0-6-6-6H20q-6 0-6 6z")];
  }
  const token = solid("M50 14l26 11v26c0 12-8 20-15 25H39c-7-5-15-13-15-25V25z");
  return [token, svg("text", { x: 50, y: 59, class: "letter" }, symbol), solid(BASE)];
}

/** @type {(crowned: boolean) => SVGElement[]} */
function draughtsPiece(crowned) {
  const face = crowned ? svg("path", { d: CROWN, class: "crown" }) : cut(circle(50, 47, 15));
  const edge = svg("path", { d: circle(50, 54, 36), class: "solid edge" });
  return [edge, solid(circle(50, 47, 36)), cut(circle(50, 47, 27)), face];
}

/**
 * A piece as the engine describes it. One that has no drawing is a token with its letter.
 * @type {(state: State, cell: Cell) => SVGElement}
 */
export function drawPiece({ family, sides }, { owner = "p1", piece = "", symbol = "" }) {
  const attributes = { class: `piece ${sides[owner] === "White" ? "white" : "black"}` };
  if (family === "reversi") return svg("g", attributes, solid(circle(50, 50, 39)));
  if (family === "draughts") return svg("g", attributes, ...draughtsPiece(piece === "king"));
  return svg("g", attributes, ...chessPiece(LOOKALIKES[piece] ?? piece, symbol));
}
