import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { LOOKS, SCREENS } from "./screens";
import { open, settled, test } from "./support";

async function* eachScreen(page: Page, { width, colorScheme }: (typeof LOOKS)[number]) {
  await page.setViewportSize({ width, height: 860 });
  await page.emulateMedia({ colorScheme });
  for (const [name, path, fields] of SCREENS) {
    await open(page, path, fields);
    await page
      .locator(name === "home" ? ".piece" : ".panel")
      .first()
      .waitFor();
    await settled(page);
    yield name;
  }
}

test("the first screen shows what it says", async ({ page }) => {
  await open(page, "");
  await expect(page.locator("figcaption")).toContainText("5,599,888");
  await expect(page.locator(".piece")).toHaveCount(6);
  await expect(page.locator(".clash")).toHaveCount(0);
});

test("the page is under 2 MB, compressed", () => {
  expect(gzipSync(readFileSync("dist/quod.html")).length).toBeLessThan(2_000_000);
});

// The first two have both widths and both palettes between them.
for (const look of LOOKS.slice(0, 2)) {
  test(`every screen is accessible and fits: ${look.width}, ${look.colorScheme}`, async ({
    page,
  }) => {
    for await (const name of eachScreen(page, look)) {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
      expect.soft(faults, name).toEqual([]);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth), name)
        .toBe(look.width);
    }
  });
}

test("@pictures of every screen, to look at", async ({ page }) => {
  for (const look of LOOKS) {
    for await (const name of eachScreen(page, look)) {
      const path = `dist/screens/${name}-${look.width}-${look.colorScheme}.png`;
      await page.screenshot({ path, fullPage: true });
    }
  }
});

test("@pictures for the README", async ({ page }) => {
  await open(page, "");
  await page.locator(".piece").first().waitFor();
  await page.screenshot({ path: "../docs/pictures/page.png" });
});
