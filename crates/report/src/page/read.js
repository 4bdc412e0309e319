// A sweep's chart gets a cursor, which follows the pointer, a finger or the arrow keys.
// The times at the cursor are copied from the sweep's table to a readout under the chart.
for (const sweep of document.querySelectorAll(".sweep")) {
  const [head, ...rows] = [...sweep.querySelector("table").rows].map((row) => [...row.cells]);
  const frame = sweep.querySelector(".responsive");
  const charts = [...frame.children].map((chart) => ({ chart, stops: [...chart.querySelectorAll(".stop")] }));
  const element = (name, ...children) => {
    const node = document.createElement(name);
    node.append(...children);
    return node;
  };
  const copy = (cell) => cell.cloneNode(true).childNodes;
  const readout = Object.assign(element("div"), { className: "readout", role: "status" });
  let current;

  const show = (index) => {
    index = Math.max(0, Math.min(index, rows.length - 1));
    if (index === current) return;
    current = index;
    for (const { stops } of charts) stops.forEach((stop, place) => stop.classList.toggle("current", place === index));
    const [x, ...times] = rows[index];
    readout.replaceChildren(
      element("p", element("b", `${head[0].textContent}: ${x.textContent}`), " ", element("small", "Point at the chart, tap it, or use the arrow keys.")),
      ...times.map((time, column) => element("div", ...copy(head[column + 1]), " ", element("span", ...copy(time)), " ")),
    );
  };

  for (const { chart, stops } of charts) {
    const follow = ({ clientX }) => {
      const distances = stops.map((stop) => Math.abs(stop.getBoundingClientRect().left - clientX));
      show(distances.indexOf(Math.min(...distances)));
    };
    chart.addEventListener("pointerdown", follow);
    chart.addEventListener("pointermove", follow);
  }
  Object.assign(frame, { tabIndex: 0, role: "application", ariaLabel: "Chart. The left and right arrow keys read its points." });
  frame.addEventListener("keydown", (event) => {
    const index = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: rows.length }[event.key];
    if (index === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(index);
  });
  // The readout names every curve, so it takes the place of the legend.
  sweep.querySelector(".phone").replaceWith(readout);
  show(0);
}
