// All that a page shows, as one object. `update` changes it, and render.js then draws it.

/** @import { Asked, BestLine, Board, Day, Diagram, Entry, Purpose, Replay, Scene, Setup, Value } from "./jobs.d.ts" */
/** @import { Progress } from "./progress.js" */

/**
 * @typedef {object} State
 * @property {"" | "home" | "seed" | "companion" | "rules" | "strategy" | "game" | "editor" | "opener" | "analysis" | "progress"} page
 * @property {string} nav The link that is marked as current.
 * @property {string} title
 * @property {{kind: Kind, day: string} | null} daily The puzzle shown. Its heading follows the clock.
 * @property {Fact[]} facts
 * @property {Notice[]} notices
 * @property {number | null} loading The share of the solver that has come, while it loads.
 * @property {boolean} busy Whether the solver is working on what the visitor did.
 * @property {TableState} table
 * @property {ReplayState | null} replay It takes the place of the page.
 * @property {"" | "options" | "slips" | "rules"} dialog
 * @property {Options | null} options
 * @property {Slips | null} slips
 * @property {Editor | null} editor
 * @property {Opener | null} opener
 * @property {Analysis | null} analysis
 * @property {Pad | null} pad
 * @property {Home | null} home
 * @property {Record<"seed" | "companion", Form>} forms
 * @property {Site} site
 * @property {"coming" | "fresh" | "failed"} listing The last request for the list of days.
 * @property {"" | "endgames" | "ready" | "unavailable" | "unsupported"} offline
 * @property {Message | null} transfer What came of the last export or import.
 * @property {(() => void) | null} install The browser's offer to install the site.
 * @property {{by: string, worked?: boolean} | null} copied What the last copy button did.
 * @property {Focus | null} focus A wish that the next drawing fulfils.
 *
 * @typedef {string | {difficulty: number} | {warning: string}} Fact
 * @typedef {{text: string, retry?: () => void, stays?: boolean}} Notice
 * @typedef {{text: string, kind: "" | "right" | "wrong" | "advice" | "log"}} Message
 *
 * @typedef {object} Focus Each field is a selector.
 * @property {string} on
 * @property {string} [from] The focus moves only from such an element.
 * @property {string} [unless] It stays on such an element, if that is still drawn.
 * @property {string} [show] What to scroll to.
 *
 * @typedef {object} Tool A button of the bar. Without `act` it is dimmed.
 * @property {string} id
 * @property {string} label
 * @property {(() => unknown) | false | null} [act]
 * @property {string} [excuse] Why it is dimmed, for a visitor who taps it anyway.
 * @property {boolean} [main]
 * @property {boolean} [repeats] Whether a double tap is meant to do it twice.
 *
 * @typedef {object} TableState
 * @property {Diagram | null} diagram
 * @property {Scene | null} scene Null while the diagram is only looked at.
 * @property {number} slots How many cards the hand has room for.
 * @property {((move: string) => unknown) | null} onMove Null while no card can be picked.
 * @property {string[]} picked
 * @property {string[]} marked The cards that a hint points at.
 * @property {string} advised The move that the move button makes while nothing is picked.
 * @property {Message | null} note It replaces the note on the picked cards.
 * @property {Message} message
 * @property {Tool[]} tools
 * @property {boolean} choosing Whether the move button follows the tools.
 * @property {{text: string, trophy?: Trophy} | null} result
 * @typedef {{label: string, medal?: string | null}} Trophy
 *
 * @typedef {Replay & {at: number, back?: string, habit?: string}} ReplayState
 *   `back` selects what has the focus once it is closed. Without that it cannot be closed.
 *
 * @typedef {{tools: Tool[], sharing: Sharing, deal?: DealOptions}} Options
 *
 * @typedef {object} Sharing
 * @property {string} file The game, as a game file.
 * @property {string} route To the game on the analysis board.
 * @property {string} [note] What the file leaves out.
 * @property {boolean} [isHere] Whether this is that board.
 * @property {() => void} [onHelp] Counts going there.
 *
 * @typedef {object} DealOptions
 * @property {{open: boolean, warn: boolean}} switches
 * @property {(name: "open" | "warn", on: boolean) => void} onSwitch
 * @property {{deal: string, position: string}} links
 *
 * @typedef {object} Slips
 * @property {Entry[]} entries
 * @property {number} fitting
 * @property {number} chosen The number of the move whose fixes are offered.
 * @property {() => void} open
 * @property {(kind: Purpose["kind"], at: number, given?: string) => void} enter
 * @property {(at: number) => void} remove
 * @property {() => void} changeStart
 *
 * @typedef {object} PadActions
 * @property {string} refusal
 * @property {string} doubted The greyed card that was tapped.
 * @property {boolean} closesItself
 * @property {boolean} [mayBeEmpty]
 * @property {(named: string[]) => void} onTap
 * @property {(named: string[]) => void} onAnswer
 * @property {(named: string[]) => void} [onBack]
 * @property {() => void} onCancel
 * @property {(purpose: Purpose) => void} [onFix]
 * @property {() => void} [onSlips] For a refusal that names no move.
 * @typedef {Asked & PadActions} Pad
 *
 * @typedef {object} Editor
 * @property {import("./editor.js").Use} use
 * @property {Setup} setup
 * @property {string} action
 * @property {string} fault
 * @property {(change: Partial<Setup>) => void} set
 * @property {(pile: import("./editor.js").Pile, title: string, note?: string) => void} choose
 * @property {() => void} submit
 * @property {() => void} back
 *
 * @typedef {object} Opener
 * @property {string} text
 * @property {{text: string, line: number, marked: string, take?: () => void} | null} fault
 *   `take` puts the faulty game in the box, which holds another.
 * @property {(text: string) => void} type
 * @property {() => void} submit
 * @property {(file: File) => void} choose
 *
 * @typedef {{best: BestLine | null, isRunning: boolean, wasStopped: boolean}} Solving
 *
 * @typedef {object} Analysis
 * @property {Board} board
 * @property {boolean} open
 * @property {boolean} hasTask
 * @property {Record<string, Value>} values By move.
 * @property {boolean} isValued Whether no more are coming.
 * @property {string[]} picked
 * @property {boolean} showsAll
 * @property {number | null} parting After how many moves the line leaves the game, if it does.
 * @property {Solving | null} solving
 * @property {(by: number) => void} step
 * @property {(to: number) => void} jump
 * @property {(move: string) => void} play
 * @property {() => void} solve It also stops.
 * @property {(() => void) | null} follow Null while the best line is the one on the board.
 * @property {() => void} rejoin
 * @property {(on: boolean) => void} setOpen
 * @property {(card: string) => void} pick
 * @property {() => void} showAll
 *
 * @typedef {"deal" | "endgame"} Kind
 * @typedef {Record<string, Record<Kind, Progress>>} Played By day.
 * @typedef {{today: string, day?: string, month: string, played: Played, puzzles?: Day}} Home
 *
 * @typedef {object} Form
 * @property {string} seed
 * @property {import("./house_rules.js").TableOptions} options
 * @property {number} seat
 * @property {(form: Form) => void} [onTable]
 * @property {() => void} [submit]
 * @property {() => void} [join]
 * @property {() => void} [back]
 * @property {PastGame[]} [past]
 * @typedef {{title: string, facts: string[], moves: number, open: () => void, remove: () => void}} PastGame
 *
 * @typedef {object} Site
 * @property {string} title
 * @property {"local" | "utc"} today
 * @property {Record<Kind, string>} series
 * @property {Record<string, string | number | boolean>} table
 * @property {import("./jobs.d.ts").TableFacts} facts
 * @property {Record<string, number[]>} days The difficulties of each day's deal and endgame.
 */

/** @type {TableState} */
export const NO_TABLE = {
  diagram: null,
  scene: null,
  slots: 8,
  onMove: null,
  picked: [],
  marked: [],
  advised: "",
  note: null,
  message: { text: "", kind: "" },
  tools: [],
  choosing: false,
  result: null,
};
const NO_FORM = { seed: "", options: {}, seat: 1 };

/** @type {State} */
export const state = {
  page: "",
  nav: "",
  title: "",
  daily: null,
  facts: [],
  notices: [],
  loading: null,
  busy: false,
  table: NO_TABLE,
  replay: null,
  dialog: "",
  options: null,
  slips: null,
  editor: null,
  opener: null,
  analysis: null,
  pad: null,
  home: null,
  forms: { seed: NO_FORM, companion: NO_FORM },
  site: {
    title: "",
    today: "local",
    series: { deal: "", endgame: "" },
    table: { players: 1 },
    facts: { players: "", rules: "", options: [] },
    days: {},
  },
  listing: "coming",
  offline: "",
  transfer: null,
  install: null,
  copied: null,
  focus: null,
};

let redraw = () => {};
let isDue = false;

/** @param {() => void} listener It is called once for all the changes that are made together. */
export function onUpdate(listener) {
  redraw = listener;
}

/** @param {Partial<State>} change */
export function update(change) {
  Object.assign(state, change);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    redraw();
  });
}

/**
 * Tell of a fault at the top of the page, once, until it is dismissed or the page is left.
 * @type {(text: string, retry?: () => void, stays?: boolean) => void} One that `stays` is the whole site's.
 */
export function notice(text, retry, stays) {
  if (state.notices.some((shown) => shown.text === text)) return;
  update({ notices: [...state.notices, { text, retry, stays }] });
}

/** @param {string} text Of a notice that no longer holds. */
export function withdrawNotice(text) {
  update({ notices: state.notices.filter((shown) => shown.text !== text) });
}

export const reloadPage = () => location.reload();
