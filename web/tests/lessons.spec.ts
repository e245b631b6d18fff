import { expect, type Page } from "@playwright/test";
import { open, press, printed, sameAsCommand, settled, test } from "./support";

const status = (page: Page) => page.locator(".try .status");
const step = (page: Page) => page.locator(".why .step");

async function lastStep(page: Page) {
  await page.getByRole("slider", { name: "Step" }).press("End");
}

for (const name of ["bishops", "strings", "reversals", "grid", "bombs"]) {
  test(`${name}: the command's answer, every step, and hints to the end`, async ({ page }) => {
    await open(page, name);
    const answer = await page.locator(".lesson").getAttribute("data-answer");
    const next = page.getByRole("button", { name: "Next", exact: true });
    while ((await next.getAttribute("aria-disabled")) === "false") {
      const before = (await step(page).textContent()) ?? "";
      await next.press("Enter");
      await expect(step(page)).not.toHaveText(before);
    }
    while (!(await status(page).getAttribute("class"))?.includes("solved")) {
      await page.getByRole("button", { name: "Hint" }).press("Enter");
      await page.getByRole("button", { name: "Do it" }).press("Enter");
      await settled(page);
    }
    await press(page, "Undo");
    await expect(status(page)).not.toHaveClass(/solved/);
    await page.getByRole("link", { name: "Take it to Explore" }).click();
    await expect(page.locator(".headline")).toHaveText(answer ?? "");
    await sameAsCommand(page);
  });
}

test("bishops by keyboard, with Back and reload", async ({ page }) => {
  await open(page, "bishops");
  await page.getByRole("button", { name: "Row 1, column 1" }).focus();
  for (const key of ["Enter", "ArrowRight", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await expect(status(page)).toContainText("share a diagonal");
  await expect(page.locator(".try .lines line")).toHaveCount(4);
  await page.reload();
  await expect(status(page)).toContainText("share a diagonal");
  await page.goBack();
  await expect(status(page)).toContainText("1 down, 3 to go");
});

test("the table of bishops is for the reader's own board", async ({ page }) => {
  await open(page, "bishops");
  await page.getByLabel("Rows and columns").fill("80");
  await expect(page.getByLabel("Rows and columns")).toHaveAccessibleDescription(/from 2 to 8/);
  await page.getByLabel("Rows and columns").fill("8");
  await page.getByRole("textbox", { name: "Bishops" }).fill("7");
  await settled(page);
  await lastStep(page);
  await expect(step(page)).toContainText(`= ${printed("quod place bishop 8 7").trim()}.`);
});

test("a typed string shows which given one it misses", async ({ page }) => {
  await open(page, "strings", { strings: "000\n111\n110" });
  await page.getByRole("textbox", { name: "Your string" }).pressSequentially("001");
  await expect(status(page)).toContainText("001 misses 110");
  await lastStep(page);
  await expect(page.locator("del")).toHaveText(["000", "001", "111"]);
});

test("reversals are tried by their ends, and all preimages are shown", async ({ page }) => {
  await open(page, "reversals");
  await press(page, "Position 2: 2");
  await press(page, "Position 4: 4");
  await expect(status(page)).toContainText("1 4 6 2 5 3 works");
  await lastStep(page);
  const listed = printed("quod reverse preimages 1 2 6 4 5 3 --list").replaceAll(" ", "");
  const shown = await page.locator(".groups .tiles").allTextContents();
  expect(shown.sort()).toEqual(listed.trim().split("\n"));
});

test("quod answers a move on the grid, and the XOR is in binary", async ({ page }) => {
  await open(page, "grid", { grid: "0 3\n6 0", take: "3" });
  await lastStep(page);
  await expect(page.locator(".xor tbody tr")).toHaveText(["1, 23311", "2, 16210"]);
  await expect(page.locator(".xor tfoot")).toHaveText("XOR101");
  await press(page, "Row 1, column 2: 3");
  await press(page, "3 left");
  await expect(status(page)).toContainText("quod moves 2 stones up from row 2, column 1");
});

test("a plan that fails has a survivor to watch", async ({ page }) => {
  await open(page, "bombs", { buildings: "2" });
  await press(page, /^Building 1/);
  await press(page, /^Building 2/);
  await expect(page.getByRole("button", { name: "Building 2 is empty" })).toBeVisible();
  await press(page, "Watch a survivor");
  await page.getByRole("slider", { name: "Moment" }).press("End");
  await expect(page.locator(".try .step")).toContainText("runs to building 1. It has survived.");
});
