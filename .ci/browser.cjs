// The checks behind .ci/browser. Exits 1 if any page has a fault.
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [site, screenshots] = process.argv.slice(2);
const VIEWS = [375, 1280].flatMap((width) => ["light", "dark"].map((colorScheme) => ({ width, colorScheme })));

// The next three run in the page, and each returns a list of faults.

function overflow() {
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [`the page overflows sideways by ${scrollWidth - clientWidth} pixels`] : [];
}

function chartLabels() {
  const faults = [];
  for (const chart of document.querySelectorAll("svg.chart")) {
    const frame = chart.getBoundingClientRect();
    if (frame.width === 0) continue;
    const labels = [...chart.querySelectorAll("text")].map((text) => [text.textContent.trim(), text.getBoundingClientRect()]);
    const fault = (text) => faults.push(`in the chart "${chart.ariaLabel}", ${text}`);
    labels.forEach(([text, a], index) => {
      if (Math.max(frame.left - a.left, a.right - frame.right, frame.top - a.top, a.bottom - frame.bottom) > 1) {
        fault(`"${text}" is clipped`);
      }
      for (const [other, b] of labels.slice(index + 1)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 2) fault(`"${text}" overlaps "${other}"`);
      }
    });
  }
  return faults;
}

function sorting() {
  const faults = [];
  for (const table of document.querySelectorAll("table.sortable")) {
    [...table.tHead.rows[0].cells].forEach((heading, column) => {
      const cells = () => [...table.tBodies[0].rows].map((row) => row.cells[column]).filter((cell) => !cell.matches(".blank"));
      const step = (a, b) => (a.dataset.key ? b.dataset.key - a.dataset.key : b.textContent.localeCompare(a.textContent));
      for (const [direction, sign] of [["ascending", 1], ["descending", -1]]) {
        heading.querySelector("button")?.click();
        const inOrder = cells().every((cell, index, all) => index === 0 || sign * step(all[index - 1], cell) >= 0);
        if (!inOrder || heading.ariaSort !== direction) faults.push(`a click on "${heading.textContent}" does not sort it ${direction}`);
      }
    });
  }
  return faults;
}

// The next two act on the page as a reader would, and each returns a list of faults.

async function reading(page) {
  const faults = [];
  for (const sweep of await page.locator(".sweep").all()) {
    const rows = await sweep.evaluate((sweep) => [...sweep.querySelector("tbody").rows].map((row) => [...row.cells].map((cell) => cell.textContent)));
    const expect = async (index, means) => {
      const { text, cursor } = await sweep.evaluate((sweep) => ({
        text: sweep.querySelector(".readout")?.textContent ?? "",
        cursor: [...sweep.querySelectorAll(".stop")].findIndex((stop) => stop.matches(".current")),
      }));
      if (cursor !== index || !rows[index].every((cell) => text.includes(cell))) faults.push(`${means} does not read the point at ${rows[index][0]}`);
    };
    await sweep.locator(".responsive").focus();
    for (const index of rows.keys()) {
      await page.keyboard.press(index === 0 ? "Home" : "ArrowRight");
      await expect(index, "the keyboard");
    }
    const chart = sweep.locator("svg.chart:visible");
    const { width, height } = await chart.boundingBox();
    await chart.tap({ position: { x: 5, y: height / 2 }, force: true });
    await expect(0, "a tap");
    await chart.hover({ position: { x: width - 5, y: height / 2 }, force: true });
    await expect(rows.length - 1, "the pointer");
  }
  return faults;
}

async function saving(page) {
  const faults = [];
  const setting = await page.evaluate(() => document.body.dataset.setting);
  const save = async (label) => {
    const button = page.locator(`.savable > button:text-is("${label}")`).first();
    if ((await button.count()) === 0) return {};
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return { title: (await button.getAttribute("aria-label")).slice(label.length + 2), text: fs.readFileSync(await download.path(), "utf8") };
  };
  // Saved text is wrapped or escaped, so only letters and digits are compared.
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
  const isSigned = (text, title) => /\d{4}-\d\d-\d\d/.test(setting) && [title, setting].every((part) => letters(text).includes(letters(part)));

  const chart = await save("Save as SVG");
  if (chart.text !== undefined) {
    const words = await page.evaluate((text) => {
      const file = new DOMParser().parseFromString(text, "image/svg+xml");
      const isWhole = !file.querySelector("parsererror") && file.querySelector("svg > title") && file.querySelector("g path");
      return isWhole ? [...file.querySelectorAll("text")].map((line) => line.textContent).join(" ") : "";
    }, chart.text);
    if (!isSigned(words, chart.title)) faults.push(`"${chart.title}" is not saved as a well-formed SVG with its title, machine and date`);
  }
  const table = await save("Save as Markdown");
  if (table.text !== undefined) {
    const lines = table.text.split("\n").filter((line) => line.startsWith("|"));
    const widths = new Set(lines.map((line) => line.replace(/\\./g, "").split("|").length));
    const isWhole = lines.length > 2 && widths.size === 1 && /^(\| --[-:] )+\|$/.test(lines[1]);
    if (!isWhole || !isSigned(table.text, table.title)) faults.push(`"${table.title}" is not saved as a Markdown table with its title, machine and date`);
  }
  const unsavable = await page.locator("svg.chart:not(.savable svg), .scroll:not(.savable > *) > table").count();
  return unsavable > 0 ? [...faults, `${unsavable} charts or tables have no Save button`] : faults;
}

async function check(context, file) {
  const faults = [];
  const page = await context.newPage();
  page.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`script: ${error.message}`));
  await page.route(/^https?:/, (route) => {
    faults.push(`a request to ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(pathToFileURL(path.resolve(site, file)).href);
  const inEachView = async (action) => {
    for (const { width, colorScheme } of VIEWS) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      await action(`${width}-${colorScheme}`);
    }
  };
  if (screenshots) {
    const name = file.replace(/\.html$/, "").replaceAll(path.sep, "-");
    await inEachView((view) => page.screenshot({ path: path.join(screenshots, `${name}-${view}.png`), fullPage: true }));
  }
  await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
  await inEachView(async (view) => {
    for (const inspect of [overflow, chartLabels]) faults.push(...(await page.evaluate(inspect)).map((fault) => `${view}: ${fault}`));
  });
  faults.push(...(await page.evaluate(sorting)), ...(await reading(page)), ...(await saving(page)));
  await page.close();
  return [...new Set(faults)].map((fault) => `${file}: ${fault}`);
}

async function main() {
  // Criterion's pages are its own.
  const isOurs = (file) => file.endsWith(".html") && !file.split(path.sep).includes("criterion");
  const files = fs.readdirSync(site, { recursive: true }).filter(isOurs);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  const faults = [];
  const context = await browser.newContext({ hasTouch: true });
  context.setDefaultTimeout(120_000);
  for (const file of files) faults.push(...(await check(context, file)));
  await browser.close();
  console.log([...faults, `${files.length} pages in ${VIEWS.length} views: ${faults.length} faults`].join("\n"));
  process.exitCode = faults.length > 0 ? 1 : 0;
}

main();
