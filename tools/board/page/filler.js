// Filler's board and palette. Each colour has a sign, and each region a texture and a number, so
// that nothing depends on telling colours apart.

/** @import { Move, Player, State } from "./api.js" */
import { html, icon, svg } from "./dom.js";

/** Each colour's name, and its sign as a path from the middle of a cell. */
const COLOURS = [
  ["red circle", "m-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0z"],
  ["yellow triangle", "m0-21l22 38h-44z"],
  ["green square", "m-17-17h34v34h-34z"],
  ["blue plus", "m-6-22h12v16h16v12h-16v16h-12v-16h-16v-12h16z"],
  ["purple diamond", "m0-25l18 25-18 25-18-25z"],
  ["grey bar", "m-23-7h46v14h-46z"],
  ["orange star", "m0-24l7 16 17 1-13 12 4 17-15-9-15 9 4-17-13-12 17-1z"],
  ["cyan hourglass", "m-18-20h36l-36 40h36z"],
  ["brown stripes", "m-17-20h11v40h-11zm23 0h11v40h-11z"],
  ["pink chevron", "m-22-18l22 18 22-18v18l-22 20-22-20z"],
];

/** @type {(state: State, cell: number, offset?: number) => string} */
const moveTo = ({ width }, cell, offset = 0) =>
  `M${(cell % width) * 100 + offset} ${Math.floor(cell / width) * 100 + offset}`;

/** @type {(state: State, cells: number[]) => string} */
const area = (state, cells) => cells.map((cell) => `${moveTo(state, cell)}h100v100h-100z`).join("");

/**
 * The edges between some cells and all others.
 * @type {(state: State, cells: number[]) => string}
 */
function outline(state, cells) {
  const [inside, { width }] = [new Set(cells), state];
  /** @type {(cell: number) => [boolean, string][]} */
  const edges = (cell) => [
    [inside.has(cell - width), "h100"],
    [inside.has(cell + width), "m0 100h100"],
    [cell % width > 0 && inside.has(cell - 1), "v100"],
    [(cell + 1) % width > 0 && inside.has(cell + 1), "m100 0v100"],
  ];
  /** @type {(cell: number) => string[]} */
  const open = (cell) => edges(cell).map(([shut, d]) => (shut ? "" : moveTo(state, cell) + d));
  return cells.flatMap(open).join("");
}

/** @type {(state: State, player: Player) => SVGElement} */
function region(state, player) {
  const { width, height, cells } = state;
  const own = [...cells.keys()].filter((cell) => cells[cell].owner === player);
  const corners = [0, width * height - 1, width * (height - 1), width - 1];
  const home = corners.find((cell) => cells[cell].owner === player) ?? own[0];
  const [x, y] = [(home % width) * 100 + 50, Math.floor(home / width) * 100 + 50];
  const stripe = player === "p1" ? "M-5 55L55-5M-5 5L5-5M45 55L55 45" : "M25 25h.1";
  const size = { width: 50, height: 50, patternUnits: "userSpaceOnUse" };
  return svg(
    "g",
    { class: `region ${player}` },
    svg("pattern", { id: `texture-${player}`, ...size }, svg("path", { d: stripe })),
    svg("path", { d: area(state, own), fill: `url(#texture-${player})` }),
    svg("path", { d: outline(state, own), class: "border" }),
    svg("circle", { cx: x, cy: y, r: 32 }),
    svg("text", { x, y: y + 16 }, player.slice(1)),
  );
}

/**
 * The board, with the cells that a move would gain in outline.
 * @type {(state: State, preview?: Move) => SVGElement[]}
 */
export function drawFiller(state, preview) {
  const layers = COLOURS.flatMap(([, sign], colour) => {
    const own = [...state.cells.keys()].filter((cell) => state.cells[cell].symbol === `${colour}`);
    const free = own.filter((cell) => !state.cells[cell].owner);
    const signs = free.map((cell) => moveTo(state, cell, 50) + sign).join("");
    return [
      svg("path", { d: area(state, own), class: `tiles colour${colour}` }),
      svg("path", { d: signs, class: "sign" }),
    ];
  });
  const gain = svg("path", { d: outline(state, preview?.taken ?? []), class: "gain" });
  return [...layers, region(state, "p2"), region(state, "p1"), gain];
}

/** @type {(colour: number) => SVGElement} */
export const swatch = (colour) =>
  icon(
    svg("rect", { width: 100, height: 100, rx: 20, class: `colour${colour}` }),
    svg("path", { d: `M50 50${COLOURS[colour][1]}`, class: "sign" }),
  );

/**
 * A button for each colour, with the cells that it gains.
 * @param {State} state
 * @param {Move[]} moves The moves that may be chosen now.
 * @param {Move | undefined} hint
 * @param {(move: Move) => void} play
 * @param {(move?: Move) => void} preview
 * @returns {HTMLElement[]}
 */
export function palette(state, moves, hint, play, preview) {
  return COLOURS.slice(0, state.colours ?? 0).map(([name], colour) => {
    const move = moves.find(({ text }) => text === `${colour}`);
    const gain = move ? `+${move.taken.length}` : "–";
    const attributes = { "aria-label": `${name} ${gain}`, title: name, "data-colour": colour };
    const button = html("button", attributes, swatch(colour), gain);
    button.toggleAttribute("disabled", !move);
    if (move) {
      button.classList.toggle("hinted", move === hint);
      button.onclick = () => play(move);
      button.onpointerenter = () => preview(move);
      button.onpointerleave = () => preview(hint);
    }
    return button;
  });
}
