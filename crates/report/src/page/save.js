// Every chart gets a button that saves it as an SVG file, and every table one that saves it as Markdown.
{
  const { setting, fileStem } = document.body.dataset;
  const words = (node) => node.textContent.replace(/\s+/g, " ").trim();
  const headings = [...document.querySelectorAll("main :is(h1, h2, h3)")];
  const headingOf = (node) => words(headings.findLast((heading) => heading.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING));
  const captionOf = (node) => node.closest("figure")?.querySelector("figcaption") ?? node.closest(".cards")?.parentNode.querySelector(":scope > .cards + .caption");
  // Without a space, the command would run on from the sentence before it.
  const caption = (node) => (captionOf(node) ? words(captionOf(node)).replace("Reproduce:", " Reproduce:") : "");
  const source = (node) => [...new Set([headingOf(node), ...document.title.split(" · ")])].join(" · ");

  function svg(name, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  }

  function wrap(text, font, width) {
    const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font });
    const lines = [];
    // XML has no way to write most control characters.
    for (const word of text.replace(/\p{Cc}/gu, "").match(/\S{1,40}/g) ?? []) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && ruler.measureText(longer).width <= 0.95 * width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  function chartFile(chart, legend) {
    const [MARGIN, LINE] = [16, 17];
    const { width, height } = chart.viewBox.baseVal;
    const parts = [];
    let y = MARGIN;
    const write = (text, style, indent = 0) => {
      for (const line of wrap(text, `${style === "b" ? "bold 13px" : "12px"} Helvetica, Arial, sans-serif`, width - indent)) {
        parts.push(svg("text", { x: MARGIN + indent, y: y + 12, class: style }, line));
        y += LINE;
      }
    };
    write(chart.ariaLabel, "b");
    write(source(chart), "s");
    parts.push(svg("g", { transform: `translate(${MARGIN} ${y + 8})` }, ...chart.cloneNode(true).childNodes));
    y += height + 16;
    for (const entry of legend?.children ?? []) {
      parts.push(svg("g", { transform: `translate(${MARGIN + 5} ${y + 8})` }, ...entry.firstChild.cloneNode(true).childNodes));
      write(words(entry), "s", 16);
    }
    write(caption(chart), "s");
    write(setting, "s");
    const size = { width: width + 2 * MARGIN, height: y + MARGIN };
    const file = svg(
      "svg",
      { ...size, viewBox: `0 0 ${size.width} ${size.height}`, role: "img" },
      svg("title", {}, chart.ariaLabel.replace(/\p{Cc}/gu, "")),
      svg("style", {}, document.getElementById("chart-style").textContent),
      svg("rect", { width: "100%", height: "100%", fill: "#FFFFFF" }),
      ...parts,
    );
    return `${new XMLSerializer().serializeToString(file)}\n`;
  }

  function tableFile(table, title) {
    const inert = (text) => text.replace(/[\\`*_[\]<>|&~$@#]/g, "\\$&");
    const line = (cells) => `| ${cells.join(" | ")} |`;
    const [head, ...body] = [...table.rows].map((row) => [...row.cells]);
    const rule = head.map((cell) => (getComputedStyle(cell).textAlign === "left" ? "---" : "--:"));
    const lines = [head, ...body].map((cells) => line(cells.map((cell) => inert(words(cell)))));
    lines.splice(1, 0, line(rule));
    return `**${inert(title)}** (${inert(source(table))})\n\n${lines.join("\n")}\n\n${inert(`${caption(table)} ${setting}.`.trim())}\n`;
  }

  let saved = 0;
  function addButton(content, label, title, extension, type, text) {
    const page = location.pathname.split("/").pop().replace(/\.html$/, "");
    const name = `${fileStem}-${page}-${++saved}-${title.slice(0, 60)}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/-$/, "");
    const button = Object.assign(document.createElement("button"), { textContent: label, ariaLabel: `${label}: ${title}` });
    button.addEventListener("click", () => {
      const href = URL.createObjectURL(new Blob([text()], { type }));
      Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
    const box = Object.assign(document.createElement("div"), { className: "savable" });
    content.replaceWith(box);
    box.append(content, button);
  }

  // A chart that is drawn at two widths is saved at the wider.
  for (const chart of document.querySelectorAll("svg.chart:not(.responsive > .narrow)")) {
    const content = chart.closest(".responsive") ?? chart;
    const legend = content.nextElementSibling?.matches(".legend") ? content.nextElementSibling : null;
    addButton(content, "Save as SVG", chart.ariaLabel, "svg", "image/svg+xml", () => chartFile(chart, legend));
  }
  for (const table of document.querySelectorAll(".scroll > table")) {
    const title = table.parentNode.ariaLabel;
    addButton(table.parentNode, "Save as Markdown", title, "md", "text/markdown", () => tableFile(table, title));
  }
}
