import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, before, test } from "node:test";
import { Tab, VARIANTS, startBoard, startBrowser } from "./harness.js";

const BOTH = "p1 p2";
let board, browser, context, tab, page;

before(async () => {
  board = await startBoard("--variants", VARIANTS);
  browser = await startBrowser();
  context = await browser.newContext({ hasTouch: true });
  tab = await Tab.open(context, board.url);
  page = tab.page;
});

afterEach(async () => {
  await page.keyboard.press("Escape");
  assert.deepEqual(tab.faults, []);
});

after(async () => {
  await browser?.close();
  board?.stop();
});

const count = (selector) => page.locator(selector).count();
const options = () => page.locator("#choice[open] #options span").allTextContents();

async function setUp(variant, fen) {
  await tab.begin(variant, BOTH);
  await tab.load("position.fen", fen);
}

test("a whole game of chess, by click and by drag", async () => {
  await tab.begin("chess", BOTH);
  await tab.click("e2");
  assert.equal(await count("#board .target"), 2);
  await tab.after(() => tab.click("e4"));
  await tab.drag("e7", "e4");
  for (const move of ["e7 e5", "d1 h5", "b8 c6", "f1 c4", "g8 f6", "h5 f7"]) {
    await tab.after(() => tab.drag(...move.split(" ")));
  }
  assert.deepEqual(await tab.labels(), ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]);
  assert.deepEqual(
    [await tab.text("#status"), await tab.text("#detail")],
    ["White wins", "Checkmate"],
  );
  assert.deepEqual(
    await Promise.all([".check", ".last", "#bottom .taken svg"].map(count)),
    [1, 2, 1],
  );
  await page.click("#moves button");
  await page.waitForSelector("text=An earlier position");
  assert.equal(await count("#board .piece"), 32);
});

for (const [variant, side] of [
  ["gardner", "p2"],
  ["warcaby6", "p1"],
  ["reversi", "p1"],
  ["filler8x7", "p2"],
]) {
  test(`a whole game of ${variant} against the engine`, async () => {
    await tab.begin(variant, side);
    while (tab.state.result === "ongoing") {
      const { moves, history } = tab.state;
      const move = moves.reduce((best, its) => (its.taken.length > best.taken.length ? its : best));
      assert.equal(await page.isVisible("#pass"), move.kind === "pass");
      await tab.play(move);
      assert.equal(tab.state.history[history.length].text, move.text);
    }
    const { result, sides, history } = tab.state;
    assert.equal(
      await tab.text("#status"),
      result === "draw" ? "Draw" : `${sides[result.slice(0, 2)]} wins`,
    );
    assert.equal((await tab.labels()).length, history.length);
  });
}

test("it asks which promotion, and whether the king castles or steps", async () => {
  await setUp("mini6x6", "6/P5/3k2/6/6/3K1R w K -");
  await tab.click("d1", "e1");
  assert.deepEqual((await options()).sort(), ["Ke1", "Castle, O-O+"].sort());
  await page.keyboard.press("Escape");
  await tab.drag("a5", "a6");
  assert.equal((await options()).length, 4);
  await tab.after(() => page.click("[value=a5a6n]"));
  assert.deepEqual(await tab.labels(), ["a6=N"]);
});

test("it says that a capture is compulsory, and asks for its path", async () => {
  await setUp("international", "W:WK16:B13,27,28,44");
  assert.equal(await tab.text("#detail"), "A capture is compulsory");
  await tab.click("16", "8");
  const paths = await options();
  assert.deepEqual(paths, ["16x32x19x8", "16x49x35x8"]);
  await tab.after(() => page.click(`[value="${paths[1]}"]`));
  assert.deepEqual(await tab.labels(), [paths[1]]);
  await tab.after(() => page.click("#undo"));
  await tab.after(() => tab.click("16", "32", "19", "8"));
  assert.deepEqual(await tab.labels(), [paths[0]]);
});

test("the tap that brings up a question does not answer it", async () => {
  await page.setViewportSize({ width: 390, height: 800 });
  await setUp("chess", "7k/8/8/8/8/8/2p5/7K b - -");
  for (const cell of ["c2", "c1"]) await page.touchscreen.tap(...(await tab.point(cell)));
  await page.waitForTimeout(300);
  assert.equal((await options()).length, 4);
  await tab.after(() => page.tap("[value=c2c1r]"));
  assert.deepEqual(await tab.labels(), ["c1=R+"]);
  await page.setViewportSize({ width: 1280, height: 720 });
});

test("a forced pass is offered", async () => {
  await setUp("reversi", `OX${"-".repeat(62)} X`);
  await tab.after(() => page.click("#pass"));
  assert.deepEqual([await tab.labels(), await page.isVisible("#pass")], [["pass"], false]);
});

test("Filler takes a shape, and each colour has its own sign", async () => {
  await tab.begin("filler", BOTH, { width: 9, height: 5, colours: 10 });
  assert.deepEqual([tab.state.width, tab.state.height], [9, 5]);
  const signs = await page.$$eval("#palette .sign", (all) => all.map((its) => its.outerHTML));
  assert.equal(new Set(signs).size, 10);
  assert.equal(await count("#palette button:enabled"), tab.state.moves.length);
});

test("a user's own piece is a lettered token", async () => {
  await tab.begin("camelot7", BOTH);
  assert.deepEqual(await page.locator("#board .letter").allTextContents(), [..."NNNN"]);
  await tab.after(() => tab.click("b1", "c4"));
  assert.deepEqual(await tab.labels(), ["Nc4+"]);
});

test("hint, evaluation, undo, resign, save and load", async () => {
  await tab.begin("chess", "p1");
  await tab.load("mate.fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - -");
  await page.click("#hint");
  await page.waitForSelector("text=Try Ra8#");
  await page.waitForSelector("#gauge[aria-valuenow='100']");
  await tab.after(() => tab.click("e1", "e2"));
  await tab.after(() => page.click("#undo"));
  assert.deepEqual(await tab.labels(), []);
  await tab.after(() => tab.click("a1", "a2"));
  await tab.after(() => page.click("#resign"));
  assert.equal(await tab.text("#status"), "Black wins");

  const labels = await tab.labels();
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const text = await readFile(await download.path(), "utf8");
  assert.match(text, /1\. Ra2 \S+ 0-1/);
  await tab.begin("reversi", "p1");
  await tab.load(download.suggestedFilename(), text);
  assert.deepEqual([tab.state.variant, await tab.labels()], ["chess", labels]);
});

test("a bad file is explained as text, and the game stays", async () => {
  await tab.begin("chess", BOTH);
  await tab.after(() => tab.click("d2", "d4"));
  await tab.load("bad.pgn", '[Variant "<b>x</b>"]\n\n1. e4 *');
  assert.match(await tab.text("#error"), /^line \d.*<b>x<\/b>/);
  assert.deepEqual([await count("#error *"), await tab.labels()], [0, ["d4"]]);
});

test("each tab has its own game, which survives a reload", async () => {
  await tab.begin("reversi", BOTH);
  await tab.after(() => tab.click("f5"));
  const other = await Tab.open(context, board.url);
  assert.equal(other.state.variant, "chess");
  await other.page.close();
  await tab.after(() => page.reload());
  assert.deepEqual([await tab.text("#variant"), await tab.labels()], ["reversi", ["f5"]]);
});

test("every variant is drawn, and fits a phone", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.click("#new");
  await page.waitForSelector("#setup[open]");
  const names = await page.$$eval("optgroup option", (all) => all.map(({ value }) => value));
  await page.keyboard.press("Escape");
  assert.ok(names.length > 25 && !names.includes("othello"));
  for (const name of names) {
    await tab.begin(name, BOTH);
    const pieces = tab.state.cells.filter(({ owner }) => owner && !tab.state.colours);
    assert.deepEqual([tab.state.variant, await count("#board .piece")], [name, pieces.length]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
});
