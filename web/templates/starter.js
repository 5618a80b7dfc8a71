// What the site's page does when its script does not start. It must run in any browser.

(function () {
  var PATIENCE_MILLISECONDS = 15000;
  var RETRY_MILLISECONDS = [0, 5000, 30000, 120000];
  var page = document.documentElement;
  var attempts = 0;

  // Without its final slash, a folder's address would send every request to the folder above.
  // Some hosts take the slash off again, so going there could loop.
  if (/^http/.test(location.protocol) && !/(\/|\/index|\.html?)$/i.test(location.pathname)) {
    history.replaceState(history.state, "", location.href.replace(/[?#]|$/, "/$&"));
  }

  /** @param {string} id */
  function show(id) {
    var message = document.getElementById(id);
    if (message) message.hidden = false;
  }

  function check() {
    var script = /** @type {HTMLScriptElement} */ (document.getElementById("script"));
    var running = page.getAttribute("data-script");
    if (running === script.getAttribute("data-hash") || page.hasAttribute("data-too-old")) return;
    if (location.protocol === "file:") return show("no-server");
    if (running || !document.getElementById("no-script")) return reloadIfMended(script);
    if (attempts) show("no-script");
    if (attempts < RETRY_MILLISECONDS.length) {
      setTimeout(loadAgain, RETRY_MILLISECONDS[attempts++], script.src);
    }
  }

  /** @param {string} address */
  function loadAgain(address) {
    var script = document.createElement("script");
    script.type = "module";
    script.src = address + "&again=" + Math.random().toString(36).slice(2);
    script.onload = script.onerror = check;
    document.body.appendChild(script);
  }

  /** @param {HTMLScriptElement} script It came as another release has it. */
  function reloadIfMended(script) {
    fetch(script.src, { cache: "reload" })
      .then(function (response) {
        return response.text();
      })
      .then(function (text) {
        if (text.indexOf(String(script.getAttribute("data-hash"))) >= 0) location.reload();
      }, String);
  }

  document.addEventListener("DOMContentLoaded", check);
  if (location.protocol !== "file:") setTimeout(show, PATIENCE_MILLISECONDS, "no-script");
})();
