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

async function check(context, file, { width, colorScheme }) {
  const faults = [];
  const page = await context.newPage();
  page.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`script: ${error.message}`));
  await page.route(/^https?:/, (route) => {
    faults.push(`a request to ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(pathToFileURL(path.resolve(site, file)).href);
  if (screenshots) {
    const name = `${file.replace(/\.html$/, "").replaceAll(path.sep, "-")}-${width}-${colorScheme}.png`;
    await page.screenshot({ path: path.join(screenshots, name), fullPage: true });
  }
  await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
  for (const inspect of [overflow, chartLabels, sorting]) faults.push(...(await page.evaluate(inspect)));
  await page.close();
  return [...new Set(faults)].map((fault) => `${file}, ${width} px, ${colorScheme}: ${fault}`);
}

async function main() {
  // Criterion's pages are its own.
  const isOurs = (file) => file.endsWith(".html") && !file.split(path.sep).includes("criterion");
  const files = fs.readdirSync(site, { recursive: true }).filter(isOurs);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  const faults = [];
  for (const view of VIEWS) {
    const context = await browser.newContext({ viewport: { width: view.width, height: 800 }, colorScheme: view.colorScheme });
    context.setDefaultTimeout(120_000);
    for (const file of files) faults.push(...(await check(context, file, view)));
  }
  await browser.close();
  console.log([...faults, `${files.length} pages in ${VIEWS.length} views: ${faults.length} faults`].join("\n"));
  process.exitCode = faults.length > 0 ? 1 : 0;
}

main();
