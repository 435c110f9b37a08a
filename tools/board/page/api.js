// The server's one endpoint, and the shapes of its answers. docs/board.md describes them.

/**
 * @typedef {"p1" | "p2"} Player
 * @typedef {{name?: string, owner?: Player, symbol?: string, piece?: string}} Cell
 * @typedef {{variant: string, start: string, moves: string[]}} Game
 * @typedef {{best: string, cp?: number, mate?: number}} Thought
 * @typedef {{width?: number, height?: number, colours?: number}} Shape
 * @typedef {Pick<State, "variant" | "family" | "width" | "height" | "colours" | "sides">} Variant
 */

/**
 * @typedef {object} Move
 * @property {string} text
 * @property {string} label
 * @property {Player} player
 * @property {"piece" | "castle" | "place" | "colour" | "pass"} kind
 * @property {number[]} squares
 * @property {number[]} taken
 * @property {number} [rook]
 * @property {Cell} [promotion]
 */

/**
 * @typedef {object} State
 * @property {string} variant
 * @property {"chess" | "fairy" | "draughts" | "reversi" | "filler"} family
 * @property {string} format
 * @property {number} width
 * @property {number} height
 * @property {Record<Player, string>} sides
 * @property {Player | null} bottom
 * @property {string} start
 * @property {Player} turn
 * @property {"ongoing" | "p1win" | "p2win" | "draw"} result
 * @property {string | null} reason
 * @property {number | null} check
 * @property {boolean} compulsory
 * @property {number | null} colours
 * @property {Record<Player, number> | null} counts
 * @property {Record<Player, Cell[]>} captured
 * @property {Cell[]} cells
 * @property {Move[]} moves
 * @property {Move[]} history
 */

/** @type {Record<Player, Player>} */
export const OTHER = { p1: "p2", p2: "p1" };

/**
 * @template T
 * @param {object} question
 * @returns {Promise<T>}
 */
async function ask(question) {
  const headers = { "Content-Type": "application/json" };
  const request = fetch("api", { method: "POST", headers, body: JSON.stringify(question) });
  const response = await request.catch(() => {
    throw new Error("quadriga-board does not answer. Start it again: this tab keeps its game");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @type {() => number} */
const seed = () => Math.floor(Math.random() * 2 ** 31);

/** @type {() => Promise<Variant[]>} */
export const variants = () => ask({ ask: "variants" });

/** @type {(variant: string, shape: Shape) => Promise<State>} */
export const begin = (variant, shape) => ask({ ask: "new", variant, shape, seed: seed() });

/** @type {(game: Game) => Promise<State>} */
export const state = (game) => ask({ ask: "state", game });

/** @type {(game: Game, level: number, milliseconds: number) => Promise<Thought>} */
export const think = (game, level, milliseconds) =>
  ask({ ask: "think", game, level, milliseconds, seed: seed() });

/** @type {(game: Game, format: string, resigned: Player | null) => Promise<{text: string}>} */
export const save = (game, format, resigned) => ask({ ask: "save", game, format, resigned });

/** @type {(variant: string, format: string, text: string, number: number) => Promise<State>} */
export const load = (variant, format, text, number) =>
  ask({ ask: "load", variant, format, text, number });
