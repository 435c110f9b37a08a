// Starts the release binaries and a headless Chromium, and drives the page as a player would.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const suffix = process.platform === "win32" ? ".exe" : "";
const target = process.env.CARGO_TARGET_DIR ?? here("../../../target");

export const VARIANTS = here("variants.ini");
export const binary = (name) => path.resolve(target, "release", name + suffix);

export async function startBoard(...flags) {
  const stdio = ["ignore", "pipe", "inherit"];
  const child = spawn(binary("quadriga-board"), ["--port", "0", ...flags], { stdio });
  await once(child, "spawn");
  for await (const line of createInterface(child.stdout)) {
    return { url: line.match(/http:\S+/)[0], stop: () => child.kill() };
  }
  throw new Error("the board did not start");
}

export function startBrowser() {
  const folders = process.env.PATH.split(path.delimiter);
  const executablePath = folders.map((at) => path.join(at, `chromium${suffix}`)).find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Tab {
  /** The last `state` that the page was given. */
  state;
  /** Uncaught errors, and requests to anywhere but the board. */
  faults = [];

  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.setDefaultTimeout(30_000);
    tab.page.on("pageerror", (error) => tab.faults.push(error));
    tab.page.on("request", (sent) => sent.url().includes(url) || tab.faults.push(sent.url()));
    await tab.after(() => tab.page.goto(url));
    return tab;
  }

  /** Does something that changes the game, and waits until a person is needed again. */
  async after(action) {
    const isState = (response) =>
      ["new", "state", "load"].includes(response.request().postDataJSON()?.ask);
    await Promise.all([this.page.waitForResponse(isState), action()]);
    await this.page.waitForFunction(() => document.body.ariaBusy === "false");
    this.state = await this.page.evaluate(async () => {
      const { state } = await import("./api.js");
      return state(JSON.parse(sessionStorage.quadriga).game);
    });
  }

  async begin(variant, side, shape = {}) {
    const { page } = this;
    await page.click("#new");
    await page.selectOption("#setup[open] [name=variant]", variant);
    await page.selectOption("[name=side]", { value: side });
    for (const [name, value] of Object.entries({ level: 1, ...shape })) {
      await page.fill(`[name=${name}]`, `${value}`);
    }
    await this.after(() => page.click("#setup .primary"));
  }

  async load(name, text) {
    await this.page.click("#load");
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
    await this.page.setInputFiles("[name=file]", file);
    await this.after(() => this.page.click("#opener .primary"));
  }

  /** The middle of a cell, given by number or name. */
  async point(cell) {
    const number =
      typeof cell === "number" ? cell : this.state.cells.findIndex((its) => its.name === cell);
    const measure = (selector) => document.querySelector(selector).getBoundingClientRect().toJSON();
    const box = await this.page.evaluate(measure, `#board [data-cell="${number}"] rect`);
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  async click(...cells) {
    for (const cell of cells) await this.page.mouse.click(...(await this.point(cell)));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.point(from)));
    await mouse.down();
    await mouse.move(...(await this.point(to)));
    await mouse.up();
  }

  play({ kind, text, squares, rook }) {
    return this.after(async () => {
      if (kind === "pass") return this.page.click("#pass");
      if (kind === "colour") return this.page.click(`[data-colour="${text}"]`);
      await this.click(...(kind === "place" ? squares : [squares[0], rook ?? squares.at(-1)]));
      if (await this.page.isVisible("#choice")) await this.page.click(`[value="${text}"]`);
    });
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  labels() {
    return this.page.locator("#moves button").allTextContents();
  }
}
