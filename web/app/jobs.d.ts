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
  opening: {
    given: { options: Record<string, string | number | boolean> };
    answer: Opening;
  };
  position: {
    given: { table: Table };
    answer: TableScene;
  };
  advice: {
    given: { table: Table };
    answer: Advice;
  };
  uncovered: {
    given: { table: Table; move: string };
    answer: Uncovered;
  };
  entries: {
    given: { table: Table };
    answer: Entry[];
  };
  mended: {
    given: { table: Table; typed: string; meant: string };
    answer: Table;
  };
  debrief: {
    given: { table: Table };
    answer: Replay;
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

export interface Entry {
  move: string;
  drawn: Sighting[];
  enemy: Sighting | null;
}

export interface Goal {
  game: Record<string, unknown>;
  turns: number;
  defeat: number | null;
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

export interface Opening {
  count: number;
  cards: string[];
  enemies: string[];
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

export interface Sighting {
  card: string;
  could_be: string[];
}

export interface Table {
  options: Record<string, string | number | boolean>;
  seat: number;
  hand: string[];
  enemy: string;
  moves: string[];
}

export interface TableFacts {
  players: string;
  rules: string;
  options: string[];
}

export interface TableScene extends Scene {
  possible: string[];
}

export interface Tempting {
  after: string[];
  move: string;
  why: string;
}

export interface Uncovered {
  move: string;
  count: number;
  known: string[];
  cards: string[];
  enemies: string[];
}

export interface Zone {
  code: "court" | "castle" | "played" | "hand" | "tavern" | "discard";
  label: string;
  cards: (string | number)[];
  health?: number[];
}
