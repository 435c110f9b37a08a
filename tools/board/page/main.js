// Joins the game to the board, the panel and the buttons.

/** @import { Move } from "./api.js" */
/** @import { Scene } from "./board.js" */
import { Board } from "./board.js";
import { askFile, askMove, askNewGame } from "./dialogs.js";
import { byId, html } from "./dom.js";
import { palette } from "./filler.js";
import { showPanel } from "./panel.js";
import { Table } from "./table.js";

const table = new Table(show);
const board = new Board(byId("board"), choose);
/** @type {Scene | undefined} */
let scene;

/** @type {() => void} */
function show() {
  showPanel(table);
  document.body.ariaBusy = `${table.isBusy}`;
  const [state, before] = [table.past ?? table.state, scene];
  if (!state) return;
  const { moves, sitting } = table;
  const now = { state, flipped: sitting.flipped, moves, hint: table.past ? undefined : table.hint };
  scene = now;
  document.body.style.setProperty("--ratio", `${state.width / state.height}`);
  document.body.className = state.family;
  board.show(now);
  // A button that is replaced between press and release loses the click.
  if (before?.state === state && before.moves === moves && before.hint === now.hint) return;
  const preview = (/** @type {Move | undefined} */ hint) => board.show({ ...now, hint });
  const buttons = palette(state, moves, now.hint, (move) => choose([move]), preview);
  byId("palette").replaceChildren(...buttons);
}

/** @type {(moves: Move[]) => Promise<void>} */
async function choose(moves) {
  const move = scene && moves.length > 1 ? await askMove(scene, moves) : moves[0];
  if (move && table.moves.includes(move)) await table.play(move.text);
}

/** @type {(file: File) => void} */
function download(file) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  new: () => askNewGame(table).catch((error) => table.fail(error)),
  load: () => askFile(table),
  save: () => table.save(download),
  hint: () => table.suggest(),
  undo: () => table.undo(),
  resign: () => table.resign(),
  flip: () => table.flip(),
  pass: () => choose(table.moves),
  pause: () => table.pause(),
  retry: () => table.resume(),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;

document.onkeydown = ({ key, altKey, metaKey }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && scene && !altKey && !metaKey && !document.querySelector("dialog[open]")) {
    table.review(scene.state.history.length + step);
  }
};

table.resume();
