// Drives the files that page.exp has put into the current directory.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { openFile, startBrowser } from "../../scripts/page-tools/browser.mjs";
import { showPercent, showQuantity } from "../../render/html/page/quantity.js";

const browser = await startBrowser();
after(() => browser.close());

const json = (name) => JSON.parse(readFileSync(`${name}.json`, "utf8"));
const report = json("report");
const MARKUP = '</script><!--<script>alert("1")</script>&amp;]]>@DATA@';

// Opening a page takes far longer than anything else here, so each file is opened once.
const opened = new Map();

/** A test that starts at a view of a file, and also fails on any console message or request. */
function pageTest(name, file, view, body) {
  test(`${file}: ${name}`, async () => {
    if (!opened.has(file)) opened.set(file, await openFile(browser, file));
    const { page, complaints } = opened.get(file);
    if (view) await navigate(page, () => page.evaluate((hash) => (location.hash = hash), view));
    await body(page);
    assert.deepEqual(complaints.splice(0), []);
  });
}

/** Does something that may change the address, and waits until the page has drawn the result. */
async function navigate(page, action) {
  await action();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  await page.waitForFunction(
    () => document.body.dataset.address === (location.hash || "#overview"),
  );
}

const follow = (page, locator) => navigate(page, () => locator.first().click());
const tile = (page, key) => page.locator(`[data-figure=${key}] dd`).first().textContent();
const column = (page, at, part = "tbody") =>
  page.locator(`${part} tr > :nth-child(${at})`).allTextContents();
const frame = (page, name) => page.locator(`.flame [aria-label^="${name}"]`).first();
const widthOf = async (page, locator) =>
  (await locator.boundingBox()).width / (await page.locator(".flame").boundingBox()).width;
const near = (a, b) => assert.ok(Math.abs(a - b) < 0.005, `${a} is not ${b}`);

for (const file of ["report", "memory", "compare", "narrowed", "many", "killed"].map(
  (n) => `${n}.html`,
)) {
  pageTest("every view draws, and fits a phone", file, "#overview", async (page) => {
    await page.setViewportSize({ width: 380, height: 800 });
    for (const tab of await page.locator("nav a").all()) {
      await follow(page, tab);
      const text = await page.locator("main").innerText();
      assert.ok(text.length > 40, await tab.textContent());
      assert.doesNotMatch(text, /\b(undefined%|NaN|Infinity)/);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
    await page.setViewportSize({ width: 1280, height: 900 });
  });
}

pageTest(
  "the totals are those of the JSON and the text",
  "report.html",
  "#overview",
  async (page) => {
    const types = { units: "count", cpu_ns: "ns", ggc_bytes: "bytes", peak_rss_bytes: "bytes" };
    for (const [key, type] of Object.entries(types)) {
      const shown = await tile(page, key);
      assert.equal(shown, showQuantity(report.totals[key], type));
      assert.ok(readFileSync("report.txt", "utf8").slice(0, 200).includes(shown), shown);
    }
    assert.deepEqual(
      await column(page, 2),
      report.phases.map((p) => showQuantity(p.cpu_ns, "ns")),
    );
    assert.equal(await page.locator(".findings li").count(), report.findings.length);
  },
);

pageTest("a column sorts both ways", "report.html", "#passes", async (page) => {
  const bytes = report.passes.map((pass) => pass.ggc_bytes).sort((a, b) => b - a);
  const shown = (values) => values.slice(0, 100).map((value) => showQuantity(value, "bytes"));
  const heading = page.getByRole("button", { name: "Allocated" });
  await heading.click();
  assert.deepEqual(await column(page, 4), shown(bytes));
  await heading.press("Enter");
  assert.deepEqual(await column(page, 4), shown(bytes.toReversed()));
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await page.locator("tbody tr").count(), report.passes.length);
});

pageTest("search, a detail, and back", "report.html", "#functions", async (page) => {
  await page.getByRole("searchbox").fill("TWIN");
  assert.deepEqual(await column(page, 1), ["twin", "twin"]);
  for (const source of ["left", "right"]) {
    await follow(page, page.locator("tr", { hasText: `${source}.c` }).getByRole("link"));
    const twin = report.functions.find((f) => f.name === "twin" && f.file.endsWith(`${source}.c`));
    assert.equal(await tile(page, "cpu_ns"), showQuantity(twin.cpu_ns, "ns"));
    assert.match(await page.locator("main").innerText(), new RegExp(`${source}\\.o`));
    await navigate(page, () => page.goBack());
  }
  assert.equal(await page.getByRole("searchbox").inputValue(), "TWIN");
});

pageTest("names stay text", "report.html", "#functions", async (page) => {
  for (const name of [
    MARKUP,
    "bell\\x07\\x1b[31m\\x0aline\\xff",
    "operator<(Shape const&, Shape const&)",
  ]) {
    await page.getByRole("searchbox").fill(name);
    assert.deepEqual(await column(page, 1), [name]);
  }
  await page.getByRole("searchbox").fill(MARKUP);
  await follow(page, page.locator("tbody a"));
  assert.equal(await page.locator(".subject h2").textContent(), MARKUP);
  assert.equal(await page.locator("img, main script").count(), 0);
});

pageTest("a pass and a figure explain themselves", "report.html", "#passes", async (page) => {
  await page.getByRole("button", { name: "CPU" }).focus();
  assert.match(await page.getByRole("tooltip").innerText(), /processor time/i);
  await follow(page, page.getByRole("link", { name: "rtl-ira", exact: true }));
  assert.match(await page.locator("main").innerText(), /Register allocation[^]*Try:[^]*shapes\.o/);
});

pageTest("a unit's memory over time", "report.html", "#units", async (page) => {
  await follow(page, page.getByRole("link", { name: "shapes.o" }));
  assert.equal(await page.locator(".chart .dot").count(), report.units[0].collections);
  assert.equal(await page.locator(".chart .curve").count(), 2);
  assert.match(await page.locator(".chart").textContent(), /pre-ipa.*post-ipa/);
  await follow(page, page.getByRole("link", { name: "Show in the flame graph" }));
  near(await widthOf(page, frame(page, "shapes.o")), 1);
});

pageTest("the flame graph zooms and changes weight", "report.html", "#flame", async (page) => {
  const [shapes] = report.units;
  near(await widthOf(page, frame(page, "shapes.o")), shapes.cpu_ns / report.totals.cpu_ns);
  await page.getByRole("button", { name: "Memory allocated" }).click();
  const share = shapes.ggc_bytes / report.totals.ggc_bytes;
  near(await widthOf(page, frame(page, "shapes.o")), share);
  await frame(page, "parsing").click();
  near(await widthOf(page, frame(page, "parsing")), 1);
  await navigate(page, () => page.goBack());
  near(await widthOf(page, frame(page, "shapes.o")), share);

  await page.getByRole("searchbox").fill("shapes.o");
  assert.equal(await page.getByRole("status").textContent(), `${showPercent(share)} matches`);
  await page.getByRole("button", { name: "Includes" }).click();
  assert.ok((await widthOf(page, frame(page, "vector"))) > 0.05);
});

pageTest("the flame graph by keyboard", "report.html", "#flame/phases", async (page) => {
  await page.getByRole("button", { name: "Memory allocated" }).click();
  await page.getByRole("searchbox").focus();
  for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  const second = report.phases.toSorted((a, b) => b.ggc_bytes - a.ggc_bytes)[1].name;
  assert.equal(await page.locator(".zoomed .summary").first().textContent(), second);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".zoomed .summary").first().textContent(), "all");
});

pageTest("the timeline", "report.html", "#timeline", async (page) => {
  assert.equal(await page.locator(".lanes a").count(), report.units.length);
  const peak = showQuantity(json("memory").build.build_peak_bytes, "bytes");
  assert.equal(await page.locator(".caption b").textContent(), peak);
});

pageTest("what is left out is a rest", "many.html", "#units", async (page) => {
  const rest = json("many").units.at(-1);
  assert.deepEqual(await column(page, 1, "tfoot"), ["(250 more)"]);
  assert.deepEqual(await column(page, 2, "tfoot"), [showQuantity(rest.cpu_ns, "ns")]);
});

pageTest("narrow frames can be reached", "many.html", "#flame", async (page) => {
  assert.equal(await frame(page, "u").count(), 0);
  await page.getByRole("button", { name: "small units" }).first().click();
  await frame(page, "u").click();
  near(await widthOf(page, frame(page, "u")), 1);
});

pageTest("an unfinished compile", "killed.html", "#overview", async (page) => {
  await follow(page, page.getByRole("link", { name: "killed.o" }));
  assert.match(await page.locator("main").innerText(), /killed[^]*tree-pre/);
});

pageTest("the peak and its unit", "memory.html", "#overview", async (page) => {
  const { totals } = json("memory");
  assert.equal(await tile(page, "peak_rss_bytes"), showQuantity(totals.peak_rss_bytes, "bytes"));
  assert.equal(await page.locator(".chart .dot").count(), totals.collections);
});

pageTest("what grew and what shrank", "compare.html", "#overview", async (page) => {
  const { summary, regressions } = json("compare");
  assert.equal(await page.locator(".verdict.regression").textContent(), summary);
  await page.getByRole("group").getByRole("button", { name: "Allocated" }).click();
  const rows = page.locator("[data-table=ggc_bytes] tbody tr");
  const grown = regressions.find(
    ({ unit, metric }) => unit === "grows.o" && metric === "ggc_bytes",
  );
  const amount = showQuantity(grown.corrected - grown.old, "bytes");
  assert.equal(
    await rows.filter({ hasText: "grows.o" }).locator("td.grew").first().textContent(),
    `+${amount}`,
  );
  assert.match(
    await rows.filter({ hasText: "shrinks.o" }).locator("td.shrank").first().textContent(),
    /^-\d.* MiB$/,
  );
  assert.match(await rows.last().textContent(), /^steady\.o/);
});

pageTest("a click zooms", "flame.svg", null, async (page) => {
  const parsing = page.locator(".frame", { hasText: /^parsing/ }).first();
  await parsing.locator("rect").click();
  near(parseFloat(await parsing.getAttribute("width")), 100);
});

test("a figure half way between two is rounded as printf rounds it", () => {
  const shown = [1.125, 1.375, 50.25, 50.75, 200.5, -200.5].map((n) =>
    showQuantity(n * 2 ** 20, "bytes"),
  );
  assert.equal(shown.join(), "1.12 MiB,1.38 MiB,50.2 MiB,50.8 MiB,200 MiB,-200 MiB");
});

test("speedscope reads folded stacks and traces", async () => {
  const path = "../../scripts/page-tools/node_modules/speedscope/dist/release/index.html";
  const { page } = await openFile(browser, fileURLToPath(new URL(path, import.meta.url)));
  for (const [file, title] of [
    ["stacks.folded", /^stacks\.folded/],
    ["trace.json", /^trace\.json/],
  ]) {
    await page.reload();
    await page.setInputFiles("input[type=file]", file);
    await page.waitForFunction((source) => new RegExp(source).test(document.title), title.source);
    await page.getByText("Sandwich").click();
    await page
      .getByText("(parse)", { exact: true })
      .or(page.getByText("front-end"))
      .first()
      .waitFor();
  }
});
