// The questions that the page asks: a new game, a file, and which move was meant.

/** @import { Move, Player, Variant } from "./api.js" */
/** @import { Scene } from "./board.js" */
/** @import { Table } from "./table.js" */
import * as api from "./api.js";
import { drawScene } from "./board.js";
import { byId, html, icon, svg } from "./dom.js";
import { drawPiece } from "./pieces.js";

/** @type {Record<Variant["family"], string>} */
const FAMILIES = {
  chess: "Chess",
  fairy: "Fairy chess",
  draughts: "Draughts",
  reversi: "Reversi",
  filler: "Filler",
};

/** @type {(id: string, name: string) => HTMLInputElement} */
const field = (id, name) =>
  /** @type {HTMLInputElement} */ (byId(id).querySelector(`[name=${name}]`));

/**
 * Shows a dialog, and gives the value of the button that closes it.
 * @type {(id: string) => Promise<string>}
 */
function open(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  // The tap that opens a dialog ends as a click on whatever has appeared under the finger.
  dialog.onclick = ({ detail }) => detail === 0;
  dialog.onpointerdown = () => (dialog.onclick = null);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** @type {(variants: Variant[]) => HTMLElement[]} */
const variantOptions = (variants) =>
  Object.entries(FAMILIES).map(([family, label]) => {
    const own = variants.filter((variant) => variant.family === family);
    const options = own.map(({ variant, width, height }) =>
      html("option", { value: variant }, `${variant} · ${width}×${height}`),
    );
    return html("optgroup", { label }, ...options);
  });

/**
 * Fits the form to a variant.
 * @type {(variant: Pick<Variant, "sides" | "width" | "height" | "colours">, seats: string) => void}
 */
function fitSetup({ sides, width, height, colours }, seats) {
  const options = { ...sides, "p1 p2": "Both sides", "": "Neither: watch the engine" };
  field("setup", "side").replaceChildren(
    ...Object.entries(options).map(([value, text]) => html("option", { value }, text)),
  );
  for (const [name, value] of Object.entries({ side: seats, width, height, colours })) {
    field("setup", name).value = `${value ?? ""}`;
  }
  byId("shape").toggleAttribute("disabled", !colours);
}

/** @type {(table: Table) => Promise<void>} */
export async function askNewGame(table) {
  const variants = await api.variants();
  const [variant, side, level] = ["variant", "side", "level"].map((name) => field("setup", name));
  const find = (/** @type {string} */ name) =>
    variants.find((its) => its.variant === name) ?? variants[0];
  variant.replaceChildren(...variantOptions(variants));
  variant.value = find(table.sitting.game.variant).variant;
  variant.onchange = () => fitSetup(find(variant.value), side.value);
  fitSetup(table.state ?? find(variant.value), table.sitting.people.join(" "));
  level.value = byId("level").textContent = `${table.sitting.level}`;
  level.oninput = () => (byId("level").textContent = level.value);
  if (!(await open("setup"))) return;
  const names = find(variant.value).colours ? ["width", "height", "colours"] : [];
  const shape = Object.fromEntries(names.map((name) => [name, field("setup", name).valueAsNumber]));
  const people = /** @type {Player[]} */ (side.value.split(" ").filter(Boolean));
  await table.begin(variant.value, shape, people, level.valueAsNumber);
}

/** @type {(table: Table) => Promise<void>} */
export async function askFile(table) {
  byId("opener").querySelector("form")?.reset();
  const file = (await open("opener")) && field("opener", "file").files?.[0];
  if (file) await table.load(file, field("opener", "number").valueAsNumber);
}

/**
 * What tells a move from the others that share its start and end.
 * @type {(scene: Scene, move: Move) => [SVGElement, string]}
 */
function describe(scene, move) {
  const { state } = scene;
  if (move.promotion && state.family !== "draughts") {
    return [icon(drawPiece(state, move.promotion)), move.label];
  }
  const picture = svg("svg", { "aria-hidden": "true" });
  drawScene(picture, { ...scene, moves: [], hint: move });
  return [picture, move.kind === "castle" ? `Castle, ${move.label}` : move.label];
}

/** @type {(scene: Scene, moves: Move[]) => Promise<Move | undefined>} */
export async function askMove(scene, moves) {
  const other = moves.some(({ kind }) => kind === "castle") ? "Castle or step?" : "Promote to?";
  byId("question").textContent = scene.state.compulsory ? "Which capture?" : other;
  byId("options").replaceChildren(
    ...moves.map((move) => {
      const [picture, label] = describe(scene, move);
      return html("button", { value: move.text }, picture, html("span", {}, label));
    }),
  );
  const text = await open("choice");
  return moves.find((move) => move.text === text);
}
