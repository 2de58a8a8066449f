"use strict";

for (const formula of document.querySelectorAll("[data-tex]")) {
  katex.render(formula.dataset.tex, formula, { throwOnError: false });
}

// Every frame of a slider is drawn beforehand, from exact data.
for (const slider of document.querySelectorAll(".slider input")) {
  const frames = slider.closest("figure").querySelectorAll(".frame");
  slider.addEventListener("input", () => {
    frames.forEach((frame, i) => (frame.hidden = i + 1 !== slider.valueAsNumber));
  });
}
