// Tells a browser that is older than package.json's browserslist so. It must run in any browser.

(function () {
  var isNewEnough =
    window.CSS &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("container-type: inline-size") &&
    CSS.supports("height: 100dvh") &&
    "DecompressionStream" in window &&
    "toSorted" in Array.prototype;
  if (isNewEnough) return;
  document.documentElement.setAttribute("data-too-old", "");
  /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
})();
