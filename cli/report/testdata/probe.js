// probe looks at a loaded page, moves its sliders, and writes what it found into <output>.
function probe(page) {
  const all = (selector, within = page.document) => [...within.querySelectorAll(selector)];
  const sliders = {};
  for (const slider of all("input[type=range]")) {
    const figure = slider.closest("figure");
    sliders[figure.id] = [];
    for (let n = 1; n <= slider.max; n++) {
      slider.value = n;
      slider.dispatchEvent(new page.Event("input"));
      const visible = all(".frame", figure).filter((frame) => frame.offsetHeight > 0 && frame.querySelector("svg path"));
      sliders[figure.id].push(visible.flatMap((frame) => all("[data-tex]", frame)).map((f) => f.dataset.tex).join(" | "));
    }
  }
  all("details").forEach((details) => (details.open = true));
  const root = page.document.documentElement;
  const links = all("a").map((a) => a.getAttribute("href"));
  const styles = all("style").map((style) => style.textContent).join("");
  document.querySelector("output").textContent = JSON.stringify({
    heading: all("h1")[0].textContent,
    formulas: all("[data-tex]").length,
    typeset: all("[data-tex] > .katex").length,
    scripts: all("script").length,
    overflow: root.scrollWidth - root.clientWidth,
    anchors: all("[id]").map((element) => element.id),
    brokenLinks: links.filter((link) => !page.document.getElementById(link.slice(1))),
    fetched: [
      ...all("[src], link:not([href^='data:'])").map((element) => element.outerHTML),
      ...(styles.match(/url\((?!data:)[^)]*\)/g) ?? []),
    ],
    sliders,
  });
}
