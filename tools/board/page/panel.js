// All that is shown around the board: the players, the news, the evaluation and the move list.

/** @import { Move, Player, State } from "./api.js" */
/** @import { Table } from "./table.js" */
import { OTHER } from "./api.js";
import { byId, html, icon } from "./dom.js";
import { swatch } from "./filler.js";
import { drawPiece } from "./pieces.js";

/** @type {Record<string, string>} */
const REASONS = {
  checkmate: "Checkmate",
  stalemate: "Stalemate",
  extinction: "A vital piece is taken",
  "no-moves": "No move is left",
  "full-board": "The board is full",
  repetition: "The position has repeated",
  "move-count": "Too many moves made no progress",
  material: "Too little is left to win with",
};

/** @type {(table: Table, state: State) => Player | undefined} */
function winner({ sitting: { resigned } }, { result }) {
  if (resigned) return OTHER[resigned];
  return result === "p1win" ? "p1" : result === "p2win" ? "p2" : undefined;
}

/**
 * A headline, and a line below it.
 * @type {(table: Table, state: State) => [string, string]}
 */
function news(table, state) {
  const { sides, turn, counts, history } = state;
  const { resigned, people } = table.sitting;
  if (table.past) return ["An earlier position", "Choose the last move to come back"];
  if (table.isOver) {
    const victor = winner(table, state);
    const tally = counts && !state.bottom ? `, ${counts.p1} to ${counts.p2}` : "";
    const why = resigned ? `${sides[resigned]} resigned` : REASONS[state.reason ?? ""] + tally;
    return [victor ? `${sides[victor]} wins` : "Draw", why];
  }
  const headline = `${sides[turn]} to move`;
  if (!people.includes(turn)) return [headline, table.paused ? "Paused" : "Quadriga is thinking"];
  if (state.moves[0].kind === "pass") return [headline, "There is no move: you must pass"];
  if (table.hint)
    return [
      headline,
      table.hint.kind === "colour" ? "Try the ringed colour" : `Try ${table.hint.label}`,
    ];
  if (state.compulsory) return [headline, "A capture is compulsory"];
  if (state.check !== null) return [headline, "Check"];
  if (history.at(-1)?.kind === "pass") return [headline, `${sides[OTHER[turn]]} had to pass`];
  return [headline, state.colours ? "Choose a colour" : "Your turn"];
}

/** @type {(table: Table, state: State, player: Player, element: HTMLElement) => void} */
function showPlayer({ sitting: { people, level }, isOver }, state, player, element) {
  const person = people.length === 1 ? "You" : "";
  const role = people.includes(player) ? person : `Quadriga, level ${level}`;
  const colour = state.cells.find(({ owner }) => owner === player)?.symbol;
  const emblem = { owner: player, piece: state.family === "draughts" ? "man" : "king" };
  const taken = state.captured[player].toSorted((a, b) =>
    `${a.symbol}`.localeCompare(`${b.symbol}`),
  );
  element.classList.toggle("moving", !isOver && state.turn === player);
  element.replaceChildren(
    html(
      "span",
      { class: "emblem" },
      state.colours ? swatch(Number(colour)) : icon(drawPiece(state, emblem)),
    ),
    html("span", { class: "who" }, html("b", {}, state.sides[player]), html("small", {}, role)),
    html(
      "span",
      { class: "taken", role: "img", "aria-label": `${taken.length} captured` },
      ...taken.map((piece) => html("span", {}, icon(drawPiece(state, piece)))),
    ),
    html("span", { class: "count" }, `${state.counts?.[player] ?? ""}`),
  );
}

/**
 * The bar and the score are for the player at the bottom.
 * @type {(table: Table, state: State, near: Player) => void}
 */
function showEvaluation(table, state, near) {
  const { turn, cp = 0, mate } = table.thought ?? { turn: near };
  const sign = turn === near ? 1 : -1;
  // The lead, in hundredths, that fills about three quarters of the bar.
  const scale = {
    chess: 250,
    fairy: 250,
    draughts: 100,
    reversi: 1000,
    filler: 6 * state.cells.length,
  };
  let share = 1 / (1 + Math.exp((-sign * cp) / scale[state.family]));
  let text = `${sign * cp < 0 ? "−" : "+"}${Math.abs(cp / 100).toFixed(1)}`;
  if (mate) [share, text] = [Number(sign * mate > 0), `#${sign * mate}`];
  if (table.isOver) {
    const victor = winner(table, state);
    share = victor ? Number(victor === near) : 0.5;
  }
  const isLight = state.colours ? near === "p1" : state.sides[near] === "White";
  byId("gauge").className = isLight ? "" : "inverse";
  byId("gauge").ariaValueNow = `${Math.round(100 * share)}`;
  byId("share").style.height = `${100 * share}%`;
  byId("score").textContent = table.thought && !table.isOver && !table.past ? text : "";
  byId("score").title = `The score for ${state.sides[near]}`;
}

/** @type {State[]} The game and position that the list was last built for. */
let listed = [];

/** @type {(table: Table, state: State, shown: State) => void} */
function showMoves(table, state, shown) {
  if (listed[0] === state && listed[1] === shown) return;
  listed = [state, shown];
  /** @type {HTMLElement[]} */
  const rows = [];
  state.history.forEach(({ player, kind, label }, ply) => {
    if (player === "p1" || ply === 0) rows.push(html("li"));
    const attributes = { class: player, "aria-current": `${ply + 1 === shown.history.length}` };
    const button = html(
      "button",
      attributes,
      kind === "colour" ? swatch(Number(label)) : "",
      label,
    );
    button.onclick = () => table.review(ply + 1);
    rows[rows.length - 1].append(button);
  });
  const list = byId("moves");
  list.replaceChildren(...rows);
  const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"));
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
}

/** @type {(table: Table) => void} */
function showButtons(table) {
  const { people, resigned } = table.sitting;
  const mustPass = table.moves.some((/** @type {Move} */ { kind }) => kind === "pass");
  const enabled = {
    hint: table.moves.length > 0 && !mustPass,
    undo: resigned !== null || table.lastChoice >= 0,
    resign: !table.isOver && people.length > 0,
    flip: table.state && !table.state.colours,
    save: table.state,
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !on);
  byId("pass").hidden = !mustPass;
  byId("pause").hidden = people.length > 0 || table.isOver;
  byId("pause").textContent = table.paused ? "Go on" : "Pause";
  byId("trouble").hidden = !table.error;
  byId("error").textContent = table.error;
}

/** @type {(table: Table) => void} */
export function showPanel(table) {
  showButtons(table);
  const { state, past, sitting } = table;
  if (!state) return;
  const upright = state.bottom ?? (sitting.people.length === 1 ? sitting.people[0] : "p1");
  const near = sitting.flipped && state.bottom ? OTHER[upright] : upright;
  [byId("status").textContent, byId("detail").textContent] = news(table, state);
  byId("news").className = table.isOver && !past ? "over" : "";
  byId("variant").textContent = state.variant;
  document.title = `${state.variant} – Quadriga`;
  showPlayer(table, past ?? state, OTHER[near], byId("top"));
  showPlayer(table, past ?? state, near, byId("bottom"));
  showEvaluation(table, state, near);
  showMoves(table, state, past ?? state);
}
