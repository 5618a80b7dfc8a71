// The site as an installed app, whose storage a browser does not erase for want of a visit.

import { update } from "./state.js";

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

export function offerInstalling() {
  // In a tab, Firefox would ask the visitor about this.
  if (isInstalled()) navigator.storage?.persist().catch(() => {});
  addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
    const install = () => {
      update({ install: null }); // An offer serves once.
      offer.prompt();
    };
    update({ install });
  });
}
