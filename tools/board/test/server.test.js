import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { binary, startBoard } from "./harness.js";

const start = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
const game = { variant: "chess", start, moves: [] };
let board;

before(async () => (board = await startBoard("--engine", binary("quadriga"))));
after(() => board?.stop());

async function ask(question, extra = {}) {
  const headers = { "Content-Type": "application/json", ...extra };
  const sent = request(`${board.url}api`, { method: "POST", headers, agent: false });
  const [response] = await once(sent.end(JSON.stringify(question)), "response");
  return { status: response.statusCode, ...(await json(response)) };
}

test("it serves its own page on loopback, and no other", async () => {
  const { hostname, port, origin } = new URL(board.url);
  const status = async (headers) => (await ask({ ask: "state", game }, headers)).status;
  assert.equal(hostname, "127.0.0.1");
  assert.equal(await status({ Origin: origin }), 200);
  assert.equal(await status({ Host: `localhost:${port}` }), 200);
  assert.equal(await status({ Origin: "http://other.invalid" }), 403);
  assert.equal(await status({ Origin: "null" }), 403);
  assert.equal(await status({ Host: `other.invalid:${port}` }), 403);
  assert.equal(await status({ "Content-Type": "text/plain" }), 415);
  assert.equal((await fetch(`${board.url}Cargo.toml`)).status, 404);
});

test("no text from the page becomes a command or a path", async () => {
  for (const [question, cause] of [
    [{ ask: "state", game: { ...game, moves: ["a1a2\nd"] } }, /one plain word/],
    [{ ask: "state", game: { ...game, variant: "chess\nd" } }, /one plain word/],
    [{ ask: "state", game: { ...game, start: `${start}\nd` } }, /not position text/],
    [{ ask: "save", game, format: "x/y.pgn" }, /one plain word/],
    [{ ask: "d" }, /unknown variant/],
  ]) {
    assert.match((await ask(question)).error, cause);
  }
});

test("a refusal leaves nothing behind", async () => {
  const bad = await ask({ ask: "state", game: { ...game, moves: ["a1b2"] } });
  assert.match(bad.error, /cannot go to b2/);
  assert.equal((await ask({ ask: "state", game })).fen, start);
});

test("requests, searches and open games are limited", async () => {
  const load = { ask: "load", variant: "chess", format: "pgn", number: 1 };
  assert.equal((await ask({ ...load, text: " ".repeat(2 ** 21) })).status, 413);
  const think = (milliseconds) =>
    ask({ ask: "think", game: opening, level: 20, milliseconds, seed: 1 });
  const opening = {
    ...game,
    start: (await ask({ ask: "new", variant: "chess", shape: {}, seed: 1 })).start,
  };
  assert.match((await think(60_000)).error, /limited to 5000 ms/);
  const answers = await Promise.all(Array.from({ length: 9 }, () => think(4000)));
  assert.equal(answers.filter(({ best }) => best).length, 8);
  assert.match(answers.find(({ error }) => error).error, /8 games are busy/);
});
