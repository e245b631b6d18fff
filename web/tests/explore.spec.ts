import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { FAMILIES } from "../src/explore/questions/all";
import { address, open, press, printed, sameAsCommand, settled, shownText, test } from "./support";

for (const family of FAMILIES) {
  test(`${family.title}: every form answers as its command does`, async ({ page }) => {
    for (const { ask, title } of family.questions) {
      await open(page, `explore/${ask}`);
      await expect(page.getByRole("form", { name: title })).toBeVisible();
      await settled(page);
      await sameAsCommand(page);
    }
  });
}

/** Mostly numbers that a 32-bit machine could cut short. */
const OTHER_INPUTS: [string, Record<string, string>][] = [
  ["place/count", { piece: "bishop", board: "30", k: "40" }],
  ["place/count", { piece: "bishop", board: "1e18", k: "2", mod: "2^61-1" }],
  ["place/count", { piece: "rook", board: "4294967299x4294967301", k: "3" }],
  ["place/count", { piece: "knight", board: "5000000000", k: "2" }],
  ["place/count", { piece: "king", board: "10", k: "total" }],
  ["place/count", { board: "4..8", k: "n", distinct: "yes" }],
  ["place/count", { piece: "graph", board: "a b\nb c\nc a\nc d\n", k: "" }],
  ["place/count", { piece: "hex-king", board: "triangle:5", k: "max" }],
  ["place/sample", { seed: "2^63+5" }],
  ["game/heaps", { rule: "kayles", sizes: "10^18 4294967297" }],
  ["game/heaps", { rule: "wythoff", sizes: "12345678901234 98765432109876" }],
  ["game/grid", { grid: "0 9007199254740993\n4294967296 7", take: "" }],
  ["hunt/bomb", { graph: "5000000001 5000000002\n5000000002 7" }],
  ["hunt/rabbit", { graph: "5", directed: "yes" }],
  ["game/graph", { tokens: "" }],
  ["game/losing", { rule: "(n,m) -> (n-k, 2*k) for k in 1..min(n,m)", last: "6,3" }],
  ["dominate/count", { piece: "king", k: "total", kind: "guarded" }],
  ["hunt/bomb", { graph: "3", plan: "2 1 3" }],
  ["agree/count", { strings: `${"0".repeat(70)}\n${"01".repeat(35)}`, "at-least": "30" }],
  ["reverse/apply", { steps: "2^32+1" }],
  ["reverse/sort", { values: "b -c a", to: "a,b,c" }],
  ["judge/solve", { problem: "sgu-221", input: "50 60" }],
];

test("so do other inputs, with sizes past 32 bits", async ({ page }) => {
  for (const [ask, fields] of OTHER_INPUTS) {
    await page.goto("about:blank");
    await open(page, `explore/${ask}`, fields);
    await sameAsCommand(page);
  }
});

test("a drawn board is counted, paged through and saved", async ({ page }) => {
  await open(page, "explore/place/count", { piece: "rook", board: "3", k: "2" });
  await press(page, "Draw holes and walls");
  await press(page, "Row 1, column 1, free");
  await press(page, "Draw walls");
  await press(page, "Row 2, column 2, free");
  expect(await sameAsCommand(page)).toBe(
    printed("printf 'x..\\n.#.\\n...\\n' | quod place rook - 2"),
  );
  await page.getByRole("link", { name: "Page through them" }).click();
  await press(page, "Next placement");
  expect((await sameAsCommand(page)).trim().split("\n")).toHaveLength(2);
  const saved = async (button: string) => {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
    return readFile(await download.path(), "utf8");
  };
  expect(await saved("Save text")).toBe(await shownText(page));
  expect(await saved("Save picture")).toMatch(/^<svg[^]*<path/);
});

test("a contest input is drawn, solved and checked", async ({ page }) => {
  await open(page, "explore/judge/solve");
  await page.getByLabel("Problem").selectOption("arc219-d");
  await expect(page.locator(".command")).toContainText("arc219-d");
  const solution = await sameAsCommand(page);
  await page.getByRole("link", { name: "Check your output" }).click();
  await expect(page.locator(".headline")).toHaveText("WRONG");
  await page.getByRole("textbox", { name: "Your output" }).fill(solution);
  await press(page, "Ask quod");
  expect(await sameAsCommand(page)).toBe("OK\n");
});

test("bad input is kept, with its message, and Back returns", async ({ page }) => {
  await open(page, "explore/place/count");
  const piece = page.getByRole("combobox", { name: "Piece" });
  await piece.fill("bisohp");
  await piece.press("Enter");
  await expect(piece).toHaveAccessibleDescription(/did you mean `bishop`/);
  await page.reload();
  await expect(piece).toHaveValue("bisohp");
  await page.goBack();
  await expect(piece).toHaveValue("queen");
  await expect(page.locator(".headline")).toHaveText("92");
});

test("a long job shows progress, leaves the page free, and stops", async ({ page }) => {
  await page.goto(address("explore/place/count", { board: "19", k: "n" }));
  await expect(page.getByRole("progressbar")).toHaveAttribute("value");
  await page.getByRole("combobox", { name: "Piece" }).fill("rook");
  await press(page, "Stop");
  await expect(page.getByRole("status")).toContainText("Stopped");
  await press(page, "Ask quod");
  await expect(page.locator(".headline")).toHaveText("121645100408832000");
});

test("a time limit holds", async ({ page }) => {
  await open(page, "explore/game/values", { rule: "officers", last: "1e9", timeout: "0.2" });
  await expect(page.locator(".status")).toContainText("within 0.2 s");
});

test("text from the address stays text, on the page and in the command", async ({ page }) => {
  const [markup, shell] = ["<img/src=x/onerror=alert(1)>", "$(echo)`echo`"];
  page.on("dialog", () => expect(false).toBe(true));
  await open(page, "explore/hunt/bomb", { graph: `a b\nb "${markup}"\nb "${shell}"\nEND b` });
  const text = await sameAsCommand(page);
  expect([markup, shell].filter((label) => text.includes(label))).toHaveLength(2);
  await expect(page.locator("img")).toHaveCount(1);
  await open(page, "bombs", { buildings: markup, moves: markup, step: markup });
  await expect(page.getByRole("alert")).toContainText("<img");
  await expect(page.locator("img")).toHaveCount(0);
});
