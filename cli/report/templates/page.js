"use strict";

for (const formula of document.querySelectorAll("[data-tex]")) {
  // A formula takes its full stop or comma along, which would else start a line.
  const mark = formula.nextSibling?.nodeValue?.match(/^[.,:;]/)?.[0] ?? "";
  if (mark) formula.nextSibling.deleteData(0, 1);
  katex.render(`${formula.dataset.tex}\\text{${mark}}`, formula, { throwOnError: false });
}

// Every frame of a slider is drawn beforehand, from exact data.
for (const slider of document.querySelectorAll(".slider input")) {
  const frames = slider.closest("figure").querySelectorAll(".frame");
  slider.addEventListener("input", () => {
    frames.forEach((frame, i) => (frame.hidden = i + 1 !== slider.valueAsNumber));
  });
}
