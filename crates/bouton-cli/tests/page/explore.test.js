import assert from "node:assert/strict";
import { pageTests, press, saved, sees, shell } from "./harness.js";

const test = pageTests();

async function keys(page, ...names) {
  for (const name of names) await page.locator("#explore-map").press(name);
}

test(
  "ticks write the rule, and a rule sets the ticks",
  "#explore?game=nim&max=10",
  async (page) => {
    await sees(page, "#explore-status", "11 P-positions");
    await page.getByLabel("ab", { exact: true }).check();
    await sees(page, "#explore-status", "9 P-positions");
    assert.equal(await page.inputValue("#explore-game"), "nim+subset:1,2");
    assert.match(
      shell(await page.textContent("#explore-result code")),
      /^a,b\n0,0\n1,2\n2,1\n3,5\n/,
    );
    await page.fill("#explore-game", "roots:A3");
    await press(page, "Draw");
    await sees(page, "#explore-status", "in this slice");
    const ticked = await page.locator("#explore-subsets label:has(:checked)").allTextContents();
    assert.deepEqual(ticked, ["a", "b", "c", "ab", "bc", "abc"]);
  },
);

test(
  "slices, values and play from a cell",
  "#explore?game=nim&piles=3&max=7&show=grundy",
  async (page) => {
    await page.getByLabel("Pile c").fill("5");
    await keys(page, "ArrowRight", "ArrowUp", "ArrowUp");
    await sees(page, "#explore-cell", "(1, 2, 5) is N; Grundy value 6");
    await keys(page, "ArrowUp", "ArrowUp");
    await sees(page, "#explore-cell", "(1, 4, 5) is P; Grundy value 0");
    await keys(page, "Enter");
    await sees(page, "#play-result code", "bouton solve nim 1 4 5");
    await page.goBack();
    await sees(page, "#explore-slices", "c = 5");
  },
);

test("a second game is laid over the first", "#explore?game=wythoff&max=10", async (page) => {
  await page.fill("#explore-overlay", "petersen");
  await press(page, "Draw");
  await sees(page, "#explore-overlay-error", "played on a graph");
  await page.fill("#explore-overlay", "wythoff");
  await page.check("#explore-overlay-misere");
  await sees(page, "#explore-status", "9 P-positions, 6 shared");
  await keys(page, "ArrowUp");
  await sees(page, "#explore-cell", "(0, 1) is N; P in misère wythoff");
  assert.equal((await saved(page, "Save PNG")).toString("latin1", 1, 4), "PNG");
  await page.fill("#explore-max", "many");
  await press(page, "Draw");
  await sees(page, "#explore-max-error", "not a whole number");
});

test(
  "the link keeps the pan and the zoom, and a click plays",
  "#explore?game=wythoff&max=200",
  async (page) => {
    await sees(page, "#explore-status", "P-positions");
    const box = await page.locator("#explore-map").boundingBox();
    const [x, y] = [box.x + box.width / 2.5, box.y + box.height / 2];
    const cell = async () => {
      await page.mouse.move(0, 0);
      await page.mouse.move(x, y);
      return (await page.textContent("#explore-cell")).match(/\d+/g).map(Number);
    };
    const before = await cell();
    await page.mouse.wheel(0, -150);
    await page.waitForURL(/at=/);
    const zoomed = page.url();
    assert.deepEqual(await cell(), before);
    await page.mouse.down();
    await page.mouse.move(x - 60, y, { steps: 3 });
    await page.mouse.up();
    await page.waitForURL((url) => url.href !== zoomed);
    const [a, b] = await cell();
    assert.ok(a > before[0] && b === before[1]);
    await page.reload();
    await sees(page, "#explore-status", "P-positions");
    const shared = await cell();
    assert.ok(Math.abs(shared[0] - a) <= 1 && Math.abs(shared[1] - b) <= 1);
    await page.mouse.click(x, y);
    await sees(page, "#play-result code", `wythoff ${shared.join(" ")}`);
  },
);
