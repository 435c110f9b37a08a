// The board: drawing it, and turning clicks and drags into the engine's legal moves.

/** @import { Move, State } from "./api.js" */
import { svg } from "./dom.js";
import { drawFiller } from "./filler.js";
import { drawPiece } from "./pieces.js";

/**
 * @typedef {object} Scene
 * @property {State} state
 * @property {boolean} flipped
 * @property {Move[]} moves The moves that may be made by hand now.
 * @property {Move} [hint]
 */

/** @type {(scene: Scene, cell: number) => [number, number]} */
function corner({ state: { width, height }, flipped }, cell) {
  const place = flipped ? width * height - 1 - cell : cell;
  return [(place % width) * 100, Math.floor(place / width) * 100];
}

/** @type {(scene: Scene, cell: number, ...children: SVGElement[]) => SVGElement} */
const at = (scene, cell, ...children) =>
  svg("g", { transform: `translate(${corner(scene, cell)})` }, ...children);

/** @type {(name: string) => SVGElement} */
const square = (name) => svg("rect", { width: 100, height: 100, class: name });

/** @type {(name: string, r: number) => SVGElement} */
const spot = (name, r) => svg("circle", { cx: 50, cy: 50, r, class: name });

/**
 * A square with its number, or at the edge with its row's or column's name.
 * @type {(scene: Scene, cell: number) => SVGElement}
 */
function drawSquare(scene, cell) {
  const { family, width, height, cells } = scene.state;
  const [name, [x, y]] = [cells[cell].name ?? "", corner(scene, cell)];
  const isEven = ((cell % width) + height - 1 - Math.floor(cell / width)) % 2 === 0;
  const isDark = family === "draughts" ? name !== "" : isEven;
  const group = at(scene, cell, square("ground"));
  group.setAttribute("class", isDark ? "dark" : "light");
  group.dataset.cell = `${cell}`;
  /** @type {(text: string, x: number, y: number) => void} */
  const label = (text, x, y) => group.append(svg("text", { x, y, class: "name" }, text));
  if (family === "draughts") {
    label(name, 3, 15);
  } else {
    if (x === 0) label(name.slice(1), 4, 18);
    if (y === (height - 1) * 100) label(name.slice(0, 1), 86, 95);
  }
  return group;
}

/** @type {(scene: Scene, move: Move) => SVGElement} */
function drawArrow(scene, { squares, rook }) {
  const cells = rook !== undefined && squares[0] === squares[1] ? [squares[0], rook] : squares;
  if (cells.length < 2) return svg("g", {}, ...cells.map((c) => at(scene, c, spot("hint", 36))));
  const points = cells.map((cell) => corner(scene, cell).map((value) => value + 50));
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const turn = `translate(${x} ${y}) rotate(${(Math.atan2(y - fromY, x - fromX) * 180) / Math.PI})`;
  return svg(
    "g",
    { class: "arrow" },
    svg("polyline", { points: points.join(" ") }),
    svg("path", { d: "M22 0l-40 25v-50z", transform: turn }),
  );
}

/**
 * The cells that finish a move. Castling is also the king going to its rook.
 * @type {(move: Move) => number[]}
 */
const ends = ({ squares, rook }) => [...squares.slice(-1), ...(rook === undefined ? [] : [rook])];

/** @type {(moves: Move[], path: number[]) => Move[]} */
const along = (moves, path) =>
  moves.filter(({ squares }) => path.every((cell, step) => squares[step] === cell));

/**
 * The cells that may be clicked next, and the pieces that must move.
 * @type {(scene: Scene, path: number[]) => SVGElement[]}
 */
function drawTargets(scene, path) {
  const { state, moves } = scene;
  /** @type {Map<number, SVGElement>} */
  const marks = new Map();
  for (const move of along(moves, path)) {
    if (path.length === 0 && state.compulsory) marks.set(move.squares[0], spot("duty", 45));
    if (path.length === 0 && move.kind !== "place") continue;
    for (const cell of move.squares.slice(path.length, -1)) marks.set(cell, spot("stop", 9));
    for (const cell of ends(move)) {
      marks.set(cell, state.cells[cell].owner ? spot("target ring", 45) : spot("target", 14));
    }
  }
  return [...marks].map(([cell, mark]) => at(scene, cell, mark));
}

/**
 * Draws a scene into an SVG element, and returns its pieces by cell.
 * @param {Element} element
 * @param {Scene} scene
 * @param {number[]} path The cells that have been clicked so far.
 * @returns {Map<number, SVGElement>}
 */
export function drawScene(element, scene, path = []) {
  const { state, hint } = scene;
  const [cells, last] = [[...state.cells.keys()], state.history.at(-1)];
  element.setAttribute("viewBox", `0 0 ${state.width * 100} ${state.height * 100}`);
  element.setAttribute("class", `board ${state.family}`);
  if (state.family === "filler") {
    element.replaceChildren(...drawFiller(state, hint));
    return new Map();
  }
  const occupied = cells.filter((cell) => state.cells[cell].owner);
  const pieces = new Map(occupied.map((cell) => [cell, drawPiece(state, state.cells[cell])]));
  element.replaceChildren(
    ...cells.map((cell) => drawSquare(scene, cell)),
    ...(last?.squares ?? []).map((cell) => at(scene, cell, square("last"))),
    ...path.map((cell) => at(scene, cell, square("chosen"))),
    ...(state.check === null ? [] : [at(scene, state.check, spot("check", 44))]),
    ...[...pieces].map(([cell, piece]) => at(scene, cell, piece)),
    ...(last?.kind === "place" ? [at(scene, last.squares[0], spot("newest", 7))] : []),
    ...drawTargets(scene, path),
    ...(hint ? [drawArrow(scene, hint)] : []),
  );
  return pieces;
}

/** The board that is played on. */
export class Board {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {number[]} */
  #path = [];
  /** @type {Map<number, SVGElement>} */
  #pieces = new Map();
  /** @type {number | undefined} The cell whose piece the pointer holds. */
  #held;
  /** Whether the last move was dragged, and so needs no animation. */
  #dropped = false;

  /**
   * @param {HTMLElement} element
   * @param {(moves: Move[]) => void} choose Gets every move that a gesture could mean.
   */
  constructor(element, choose) {
    this.element = element;
    this.choose = choose;
    element.onpointerdown = (event) => this.#press(event);
    element.onpointermove = (event) => this.#drag(event);
    element.onpointerup = (event) => this.#release(event);
    element.onpointercancel = () => this.#select([]);
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene;
    const isSame = before?.state === scene.state && before.moves.length === scene.moves.length;
    this.#scene = scene;
    if (isSame && before.flipped === scene.flipped && before.hint === scene.hint) return;
    this.#select(isSame ? this.#path : []);
    if (scene.state.history.length - 1 === before?.state.history.length) this.#animate(scene);
  }

  /** @param {number[]} path */
  #select(path) {
    [this.#path, this.#held] = [path, undefined];
    if (this.#scene) this.#pieces = drawScene(this.element, this.#scene, path);
  }

  /** @param {Scene} scene */
  #animate(scene) {
    const [move, dropped] = [scene.state.history.at(-1), this.#dropped];
    this.#dropped = false;
    if (!move || matchMedia("(prefers-reduced-motion)").matches) return;
    if (move.kind === "place") {
      const turning = { transform: ["translate(50px) scaleX(0)", "none"] };
      for (const cell of move.taken) this.#pieces.get(cell)?.animate(turning, 220);
    } else if (move.squares.length > 1 && !dropped) {
      const end = move.squares[move.squares.length - 1];
      const [places, [x, y]] = [move.squares.map((c) => corner(scene, c)), corner(scene, end)];
      const transform = places.map(([left, top]) => `translate(${left - x}px, ${top - y}px)`);
      this.#raise(end)?.animate({ transform }, { duration: 90 * places.length, easing: "ease" });
    }
  }

  /**
   * Puts a piece in front of the others.
   * @param {number} cell
   * @returns {SVGElement | undefined}
   */
  #raise(cell) {
    const piece = this.#pieces.get(cell);
    if (piece?.parentNode) this.element.append(piece.parentNode);
    return piece;
  }

  /**
   * The pointer's place in the drawing, and the cell there or -1.
   * @param {PointerEvent} event
   * @param {Scene} scene
   * @returns {{x: number, y: number, cell: number}}
   */
  #locate({ clientX, clientY }, { state: { width, height }, flipped }) {
    const box = this.element.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * width * 100;
    const y = ((clientY - box.top) / box.height) * height * 100;
    const place = Math.floor(y / 100) * width + Math.floor(x / 100);
    const isInside = x >= 0 && x < width * 100 && y >= 0 && y < height * 100;
    return { x, y, cell: !isInside ? -1 : flipped ? width * height - 1 - place : place };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.#scene || event.button !== 0) return;
    const { state, moves } = this.#scene;
    const { cell } = this.#locate(event, this.#scene);
    const isMeant = (/** @type {Move} */ { kind, text, squares }) =>
      kind === "colour"
        ? text === state.cells[cell]?.symbol
        : kind === "place" && squares[0] === cell;
    this.#dropped = false;
    if (moves.some(isMeant)) return this.choose(moves.filter(isMeant));
    if (this.#path.length > 0 && this.#advance(moves, cell)) return;
    const isMovable = along(moves, [cell]).length > 0;
    this.#select(isMovable ? [cell] : []);
    if (isMovable) {
      this.#held = cell;
      this.#raise(cell);
      this.element.setPointerCapture(event.pointerId);
    }
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#scene || this.#held === undefined) return;
    const [{ x, y }, [left, top]] = [
      this.#locate(event, this.#scene),
      corner(this.#scene, this.#held),
    ];
    const transform = `translate(${x - left - 50} ${y - top - 50})`;
    this.#pieces.get(this.#held)?.setAttribute("transform", transform);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#scene || this.#held === undefined) return;
    const { cell } = this.#locate(event, this.#scene);
    this.#dropped = cell !== this.#held && this.#advance(this.#scene.moves, cell);
    if (!this.#dropped) this.#select(this.#path);
  }

  /**
   * Takes the chosen piece to a move's end, or to the next stop on its way.
   * @param {Move[]} moves
   * @param {number} cell
   * @returns {boolean} Whether a move goes there.
   */
  #advance(moves, cell) {
    const onward = along(moves, [...this.#path, cell]);
    const ending = along(moves, this.#path).filter((move) => ends(move).includes(cell));
    if (ending.length > 0) {
      this.#select([]);
      this.choose([...new Set([...ending, ...onward])]);
    } else if (onward.length > 0) {
      this.#select([...this.#path, cell]);
    }
    return ending.length + onward.length > 0;
  }
}
