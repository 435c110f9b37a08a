// One tab's game: who plays it, what the engine says of it, and its copy in session storage.

/** @import { Game, Move, Player, Shape, State, Thought } from "./api.js" */
import * as api from "./api.js";

/**
 * What survives a reload.
 * @typedef {object} Sitting
 * @property {1} version
 * @property {Game} game
 * @property {Player[]} people The engine plays the rest.
 * @property {number} level
 * @property {Player | null} resigned
 * @property {boolean} flipped
 */

const KEY = "quadriga";
const FULL_SKILL = 20;
/** Milliseconds of thought for a move or hint, and for the evaluation bar. */
const [THOUGHT, GLANCE] = [1000, 200];
/** The least time between moves, so that each is seen. */
const PACE = 300;

/** @type {(state: State) => Game} */
const gameOf = ({ variant, start, history }) => ({
  variant,
  start,
  moves: history.map(({ text }) => text),
});

export class Table {
  /** @type {Sitting} */
  sitting = {
    version: 1,
    game: { variant: "chess", start: "", moves: [] },
    people: ["p1"],
    level: 8,
    resigned: null,
    flipped: false,
  };
  /** @type {State | undefined} */
  state;
  /** @type {State | undefined} An earlier position that is being looked at. */
  past;
  /** @type {(Thought & {turn: Player}) | undefined} */
  thought;
  /** @type {Move | undefined} */
  hint;
  error = "";
  paused = false;
  /** Whether a change of the game awaits the engine's answer. */
  changing = false;
  /** Counts changes, so that an answer about an older game is dropped. */
  #epoch = 0;

  /** @param {() => void} show Is called after every change. */
  constructor(show) {
    this.show = show;
  }

  /** @returns {boolean} */
  get isOver() {
    return this.state?.result !== "ongoing" || this.sitting.resigned !== null;
  }

  /** @returns {boolean} Whether the game is about to change by itself. */
  get isBusy() {
    const { state, sitting, isOver, paused, error } = this;
    const isEnginesTurn = state !== undefined && !sitting.people.includes(state.turn);
    return this.changing || (isEnginesTurn && !isOver && !paused && !error);
  }

  /** @returns {Move[]} The moves that a person may make now. */
  get moves() {
    const { state, sitting } = this;
    const mayMove = state && !this.isOver && !this.past && !this.changing;
    return mayMove && sitting.people.includes(state.turn) ? state.moves : [];
  }

  /** @returns {number} The ply of the last choice that a person made, or -1. */
  get lastChoice() {
    const isChoice = (/** @type {Move} */ { player, kind }) =>
      this.sitting.people.includes(player) && kind !== "pass";
    return this.state?.history.findLastIndex(isChoice) ?? -1;
  }

  /** Takes up this tab's game, or begins its first. */
  resume() {
    const stored = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    if (stored?.version !== 1) return this.begin("chess", {}, ["p1"], this.sitting.level);
    this.sitting = stored;
    return this.#change(api.state(this.sitting.game));
  }

  /** @type {(variant: string, shape: Shape, people: Player[], level: number) => Promise<void>} */
  begin(variant, shape, people, level) {
    return this.#change(api.begin(variant, shape), (state) => this.#seat(state, people, level));
  }

  /**
   * A lone player takes the side that is to move.
   * @type {(file: File, number: number) => Promise<void>}
   */
  load(file, number) {
    const { game, people, level } = this.sitting;
    const extension = file.name.match(/\.(\w+)$/)?.[1] ?? "txt";
    const read = async () => {
      if (file.size > 2 ** 20) throw new Error("the board loads files of up to 1 MiB");
      return api.load(game.variant, extension, await file.text(), number);
    };
    return this.#change(read(), (state) =>
      this.#seat(state, people.length === 1 ? [state.turn] : people, level),
    );
  }

  /** @param {string} text */
  play(text) {
    const { game } = this.sitting;
    return this.#change(api.state({ ...game, moves: [...game.moves, text] }));
  }

  /** Withdraws a resignation, or else goes back to a person's last choice. */
  undo() {
    const { game, resigned } = this.sitting;
    const moves = resigned ? game.moves : game.moves.slice(0, this.lastChoice);
    return this.#change(api.state({ ...game, moves }), () => (this.sitting.resigned = null));
  }

  resign() {
    const { people, game } = this.sitting;
    return this.#change(api.state(game), (state) => {
      this.sitting.resigned = people.length === 1 ? people[0] : state.turn;
    });
  }

  flip() {
    this.sitting.flipped = !this.sitting.flipped;
    this.#store();
  }

  pause() {
    this.paused = !this.paused;
    return this.resume();
  }

  suggest() {
    return this.#await(api.think(this.sitting.game, FULL_SKILL, THOUGHT), ({ best }) => {
      this.hint = this.state?.moves.find(({ text }) => text === best);
    });
  }

  /** @param {number} plies */
  review(plies) {
    const { game } = this.sitting;
    if (plies < 0 || plies > game.moves.length) return;
    return this.#await(api.state({ ...game, moves: game.moves.slice(0, plies) }), (state) => {
      this.past = plies < game.moves.length ? state : undefined;
    });
  }

  /** @param {(file: File) => void} deliver */
  async save(deliver) {
    const [{ game, resigned }, format] = [this.sitting, this.state?.format ?? "txt"];
    try {
      const { text } = await api.save(game, format, resigned);
      deliver(new File([text], `${game.variant}.${format}`));
    } catch (error) {
      this.fail(error);
    }
  }

  /** @param {unknown} error */
  fail(error) {
    this.error = error instanceof Error ? error.message : `${error}`;
    this.changing = false;
    this.show();
  }

  /** @type {(state: State, people: Player[], level: number) => void} */
  #seat(state, people, level) {
    const flipped = people.length === 1 && state.bottom === api.OTHER[people[0]];
    this.sitting = { ...this.sitting, people, level, flipped, resigned: null };
    [this.thought, this.paused] = [undefined, false];
  }

  #store() {
    sessionStorage.setItem(KEY, JSON.stringify(this.sitting));
    this.show();
  }

  /**
   * Uses an answer and shows the result, unless the game has changed meanwhile.
   * @template T
   * @param {Promise<T>} answer
   * @param {(value: T) => void} use
   * @returns {Promise<void>}
   */
  async #await(answer, use) {
    const epoch = this.#epoch;
    try {
      const value = await answer;
      if (epoch !== this.#epoch) return;
      use(value);
      this.show();
    } catch (error) {
      if (epoch === this.#epoch) this.fail(error);
    }
  }

  /**
   * Makes the game that the engine answers with the current one. A refusal keeps the old one.
   * @param {Promise<State>} answer
   * @param {(state: State) => void} [adjust]
   * @returns {Promise<void>}
   */
  #change(answer, adjust) {
    this.#epoch += 1;
    [this.changing, this.error] = [true, ""];
    this.show();
    return this.#await(answer, (state) => {
      adjust?.(state);
      [this.state, this.past, this.hint, this.changing] = [state, undefined, undefined, false];
      this.sitting.game = gameOf(state);
      this.#store();
      if (!this.isOver) this.#ponder(state);
    });
  }

  /**
   * Gets the engine's move if it is to play, and else its opinion.
   * @param {State} state
   */
  #ponder({ turn, moves }) {
    const { game, people, level } = this.sitting;
    if (people.includes(turn) || this.paused) {
      this.#await(api.think(game, FULL_SKILL, GLANCE), (thought) => {
        this.thought = { ...thought, turn };
      });
      return;
    }
    const thinking = api.think(game, level, moves.length > 1 ? THOUGHT : GLANCE);
    const waiting = new Promise((resolve) => setTimeout(resolve, PACE));
    this.#await(Promise.all([thinking, waiting]), ([thought]) => {
      if (people.length === 0) this.thought = { ...thought, turn };
      this.play(thought.best);
    });
  }
}
