// What Python sends to the pages. Do not edit: `python -m tests.web.job_types` writes it.

export interface Jobs {
  scene: {
    given: { deal: Record<string, string | number | boolean>; moves: string[]; open: boolean };
    answer: DealScene;
  };
  hint: {
    given: {
      deal: Record<string, string | number | boolean>;
      moves: string[];
      open: boolean;
      versus?: string | null;
    };
    answer: Advice;
  };
  prospect: {
    given: { deal: Record<string, string | number | boolean>; moves: string[] };
    answer: "gold" | "winnable" | "no_gold" | "no_silver" | "unwinnable" | "unknown";
  };
  review: {
    given: { deal: Record<string, string | number | boolean>; moves: string[]; open: boolean };
    answer: Replay;
  };
  replay: {
    given: { deal: Record<string, string | number | boolean>; moves: string[] };
    answer: ReplayStep[];
  };
  refutation: {
    given: { goal: Goal; moves: string[] };
    answer: Refutation;
  };
  habit: {
    given: { games: string[][] };
    answer: string;
  };
  position: {
    given: { table: Table };
    answer: TableScene;
  };
  advice: {
    given: { table: Table };
    answer: Advice;
  };
  entries: {
    given: { table: Table };
    answer: Entry[];
  };
  entered: {
    given: { table: Table; draft: Draft };
    answer: Entered;
  };
  debrief: {
    given: { table: Table };
    answer: Replay;
  };
  arranged: {
    given: { setup: Setup };
    answer: Arranged;
  };
  opened: {
    given: { content: string; is_base64?: boolean };
    answer: Opened;
  };
  board: {
    given: { start: string; moves: string[]; at: number; open: boolean; task: Task };
    answer: Board;
  };
  verdicts: {
    given: { start: string; moves: string[]; task: Task; tried: string[]; nodes: number };
    answer: Value[];
  };
  chances: {
    given: { start: string; moves: string[]; thorough: boolean };
    answer: Value[];
  };
  best_line: {
    given: { start: string; moves: string[]; task: Task; nodes: number };
    answer: BestLine;
  };
  tried: {
    given: { start: string; moves: string[]; draft: Draft };
    answer: Tried;
  };
}

export interface ActionData {
  card: string;
  target: string | null;
  double: boolean;
  mill: boolean;
}

export interface Advice extends MoveData {
  why: string;
  versus: string;
}

export interface Arranged {
  start: string;
  doubts: string[];
}

export interface Asked {
  title: string;
  note: string;
  count: number;
  keys: string[];
  greyed: Record<string, Greyed>;
  words: Word[];
  named: string[];
}

export interface BestLine {
  text: string;
  line: string[];
  cost: number[];
  is_settled: boolean;
}

export interface Board extends Scene {
  title: string;
  facts: TableFacts;
  line: string[];
  at: number;
  refused: Refusal | null;
  is_known: boolean;
  is_unseen: boolean;
  says: string;
  basis: string;
  aim: string;
  setup: Setup;
}

export interface Chance {
  aim: string;
  value: number;
}

export interface Chip {
  code: "attack" | "shield" | "blocked_shield" | "immune" | "not_immune";
  text: string;
}

export interface DailyDeal {
  series: string;
  difficulty: number;
  task: string;
  game: Record<string, string | number | boolean>;
  par: number;
  line: string[];
  medal: string | null;
  hidden: DealScene;
  open: DealScene;
}

export interface DailyEndgame extends Endgame {
  goal: Goal;
}

export interface Day {
  format: number;
  deal: DailyDeal;
  endgame: DailyEndgame;
}

export interface DealScene extends Scene {
  facts: TableFacts;
  moves: string[];
  refused: Refusal | null;
  undo_to: number | null;
  news: string[];
  turns: number;
  defeated: number;
  medal: string | null;
  why_lost: string;
}

export interface Diagram {
  heading: string;
  enemy: Enemy | null;
  enemies: number;
  zones: Zone[];
  hand: Zone;
}

export interface Draft extends Purpose {
  taps: Record<string, string[]>;
  done: string[];
}

export interface Endgame {
  date: string;
  series: string;
  difficulty: number;
  themes: string[];
  task: string;
  idea: string;
  tempting: Tempting | null;
  nodes: EndgameNode[];
}

export interface EndgameNode extends Scene {
  turns: number;
  enemies: number;
  holds: Record<string, Hold>;
}

export interface Enemy {
  card: string;
  health: number;
  full_health: number;
  label: string;
  chips: Chip[];
}

export interface Entered {
  question: Question | null;
  table: Table | null;
}

export interface Entry {
  move: string;
  seat: number;
  drawn: string[];
  enemy: string | null;
}

export interface Fix extends Purpose {
  label: string;
}

export interface Goal {
  game: Record<string, unknown>;
  turns: number;
  defeat: number | null;
}

export interface Greyed {
  text: string;
  fixes: Fix[];
}

export interface Hold {
  to: number;
  says: string;
}

export interface LegalMove extends MoveData {
  preview: string;
}

export interface Mistake {
  cost: string;
  weight: number;
  better: MoveData | null;
  why: string;
  kind: string | null;
}

export interface Moment {
  diagram: Diagram;
  says: string;
}

export interface MoveData {
  move: string;
  kind: "play" | "pay" | "yield" | "flip";
  cards: string[];
  seat: number | null;
  actions?: ActionData[];
}

export interface Opened {
  text: string;
  start: string;
  moves: string[];
  warnings: string[];
  fault: string;
  line: number;
}

export interface Purpose {
  kind: "deal" | "move" | "stuck" | "change" | "insert" | "card";
  at: number;
  given: string;
}

export interface Question extends Asked {
  code: string;
  after: string[];
  refusal: string;
}

export interface Refusal {
  code: string;
  text: string;
}

export interface RefusedPick extends Refusal {
  cards: string[];
}

export interface Refutation {
  reason: string;
  steps: Moment[];
}

export interface Replay {
  summary: string;
  steps: ReplayStep[];
}

export interface ReplayStep {
  diagram: Diagram;
  made?: MoveData;
  says?: string;
  note?: string;
  mistake?: Mistake;
  chance?: Chance;
}

export interface Scene {
  diagram: Diagram;
  status: "playing" | "won" | "lost";
  step: "play" | "pay";
  seat: number;
  players: number;
  owed: number;
  blocked: "C" | "D" | "H" | "S" | null;
  hand_size: number;
  flips: number;
  hand: string[];
  values: number[];
  cardless: ("yield" | "flip")[];
  legal: LegalMove[];
  no_play: RefusedPick[];
  no_yield: Refusal | null;
}

export interface Setup {
  options: Record<string, string | number | boolean>;
  seat: number;
  hand: string[];
  enemy: string;
  joined: boolean;
  others: string[];
  held: string[];
  castle: string[];
  ordered: boolean;
  damage: string;
  shield: string;
  played: string[];
  tavern: string[];
  tavern_size: string;
  discard: string[];
  flips: string;
  mover: number;
  paying: boolean;
  yielded: string[];
  shuffles: Record<string, unknown>;
}

export interface Table extends Setup {
  moves: string[];
}

export interface TableFacts {
  players: string;
  rules: string;
  options: string[];
}

export interface TableScene extends Scene {
  facts: TableFacts;
  fitting: number;
  misfit: Refusal | null;
  ending: string;
  medal: string | null;
  turns: number;
  file: string;
}

export interface Task {
  turns: number | null;
  defeat: number | null;
}

export interface Tempting {
  after: string[];
  move: string;
  why: string;
}

export interface Tried {
  question: Question | null;
  move: string;
}

export interface Value {
  move: string;
  kind: "gold" | "silver" | "bronze" | "win" | "unknown" | "loss" | "chance";
  text: string;
  rank: number;
  is_settled: boolean;
}

export interface Word {
  label: string;
  word: string;
}

export interface Zone {
  code: "court" | "castle" | "played" | "hand" | "tavern" | "discard";
  label: string;
  cards: (string | number)[];
  health?: number[];
}
