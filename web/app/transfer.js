// The visitor's export and import of their progress, and what they are then told.

import { hasList } from "./days.js";
import { BadFile, importProgress, LARGEST_PROGRESS_FILE, progressFile } from "./progress_file.js";
import { saveFile, textOf } from "./saving.js";
import { state, update } from "./state.js";
import { counted, shortened, today } from "./words.js";

/** @type {(text: string, kind: "right" | "wrong") => void} */
const tellOfTransfer = (text, kind) => update({ transfer: { text, kind } });

export function exportAll() {
  const name = `regicide-progress-${today()}.json`;
  saveFile(progressFile(), name);
  tellOfTransfer(`Look for ${name} among your downloads.`, "right");
}

/** @param {File} file */
export async function importAll(file) {
  try {
    if (file.size > LARGEST_PROGRESS_FILE)
      throw new BadFile("it is over 10 MB, which is the limit");
    const text = await textOf(file).catch(() => Promise.reject(new BadFile("it cannot be read")));
    const { games, foreign, unsaved } = importProgress(text, Object.values(state.site.series));
    const elsewhere = hasList() ? "of another site, and will not show here" : "of daily puzzles";
    const said = [
      `Imported ${counted(games, "deal or endgame", "deals and endgames")}, and any games of the companion.`,
      foreign && `${counted(foreign, "more is", "more are")} ${elsewhere}.`,
      unsaved && `The browser did not keep ${counted(unsaved, "record")}, so hold on to the file.`,
    ];
    tellOfTransfer(said.filter(Boolean).join(" "), unsaved ? "wrong" : "right");
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    tellOfTransfer(`Nothing was imported from ${shortened(file.name)}: ${error.message}.`, "wrong");
  }
}
