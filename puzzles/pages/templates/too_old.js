// Tells a browser that is older than package.json's browserslist so. It must run in any browser.

(function () {
  var isNewEnough =
    window.CSS &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("container-type: inline-size") &&
    CSS.supports("height: 100dvh") &&
    CSS.supports("animation-composition: add") && // It came with Chrome 112, which Pyodide needs.
    "DecompressionStream" in window;
  if (isNewEnough) return;
  document.documentElement.setAttribute("data-too-old", "");
  /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
})();
