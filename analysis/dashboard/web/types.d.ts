// The shapes that the modules' JSDoc refers to. Only the type checker reads this file.

declare const Chart: typeof import("chart.js").Chart & {
  Interaction: typeof import("chart.js").Interaction;
};

interface Column {
  name: string;
  description: string;
  level: "run" | "model" | "scenario" | "trace";
  better: "neither" | "higher" | "lower";
  unit: "text" | "number" | "big_count" | "flag" | "share" | "milliseconds" | "bytes";
  /** Of a flag: what 0 and what 1 mean. */
  cases?: [string, string];
}

interface Run {
  Model: string;
  Scenario: string;
  Algorithm: string;
  Iteration: number;
  State: string;
  Constrained: number;
  RunId: string;
  [column: string]: string | number | null;
}

type Fic = Record<string, string>;

interface Details {
  run: string;
  real: Fic[];
  /** One for each of `real`, or none. */
  real_verdicts: string[];
  real_count: number | null;
  found: Fic[];
  found_verdicts: string[];
  found_count: number | null;
  dialogue: { head: string; omitted: number | null; tail: string };
  log: string;
}

/** The scores of a run's answers, from each number of tests on. Its own hold from `end`. */
interface Steps {
  tests: number[];
  ValidFScore: number[];
  FScore: number[];
  end: number;
}

interface Parameter {
  name: string;
  values: string[];
  /** Of a range that goes on after its `values`. */
  step?: number;
}

/** One FCA's line of `caffeine analysis standings --format json`. */
interface Standing {
  algorithm: string;
  score: number;
  interval: number[];
  real_score: number;
  mcc: number;
  tests: number;
  published: boolean;
  checked_by: string;
  missing_runs: number;
  runs_with_unseen_fics: number;
  by_family: Record<string, number>;
}

/** What `caffeine analysis export --format json` writes. */
interface Export {
  caffeine: string;
  defaults: { baseline: string | null; failed: "skip" | "zero" };
  study: { runs: number; missing: number; missing_by_algorithm: Record<string, number> };
  short_names: Record<string, string>;
  standings: { title: string; notes: string[]; seed: number; standings: Standing[] } | null;
  columns: Column[];
  rows: Run[];
  curves: (Steps | null)[];
  details: Details[];
  models: { name: string; parameters: Parameter[] }[];
}

interface Progress {
  running: boolean;
  done: number;
  total: number;
  revision: string;
}

/** What is known of `caffeine serve`. */
interface Contact {
  progress?: Progress;
  /** The export in hand is that of the progress's revision. */
  isCurrent: boolean;
  /** Why the page cannot follow the database, if it cannot. */
  trouble: string;
}

/** One scenario in one constraint mode. */
interface ScenarioRuns {
  /** Any of its runs, for what they have in common. */
  sample: Run;
  runs: Map<string, Run[]>;
}

/** The export, indexed. */
interface Study extends Export {
  algorithms: string[];
  modes: number[];
  scenarios: ScenarioRuns[];
  column: Map<string, Column>;
  /** The columns that hold numbers, other than provenance. */
  metrics: Column[];
  curveOf: Map<Run, Steps | null>;
  unscored: number;
}

type Maybe = number | null;

/** What counts as one observation. */
type Unit = "scenario" | "model";

/** What the filters leave of a study. */
interface View {
  study: Study;
  algorithms: string[];
  modes: number[];
  metric: Column;
  /** What is ranked by unless the reader chooses. */
  usualQuality: Column;
  baseline: string;
  completedOnly: boolean;
  /** If empty, rankings take the model wherever there are enough, and all else the scenario. */
  unit: Unit | "";
  /** One for each of `modes`. */
  rankings: (Ranking | null)[];
  /** All that pass the filters. */
  chosen: ScenarioRuns[];
  /** Those of them in which every algorithm of their mode has a say. */
  scenarios: ScenarioRuns[];
  /**
   * An algorithm's mean over iterations, for each of `scenarios`, or for each of those of one mode.
   * It is missing wherever that of another algorithm is.
   */
  values: (algorithm: string, metric: Column, mode?: number) => Maybe[];
  /** For each scenario, whatever the other algorithms have there. */
  ownValues: (algorithm: string, metric: Column) => Maybe[];
}

interface Mark {
  x: number;
  y: number;
  label: string;
  /** The title of the list of its runs, from `leadTo`. */
  lead: string;
  /** On an axis of names, its algorithm. */
  row?: string;
  /** Of its shape, in pixels. With 0 it has none. */
  radius?: number;
}

interface Panel {
  id: string;
  title: string;
  wide?: boolean;
  /** It needs no scenario in which every algorithm has a say. */
  standsAlone?: boolean;
  controls?: (view: View) => Node[];
  /** With no nodes, the panel is hidden. */
  draw: (view: View) => Node[];
}

interface Place {
  algorithm: string;
  mean: number;
  meanRank: number;
  beats: Set<string>;
}

/** Mean ranks and supported differences in one constraint mode. */
interface Ranking {
  mode: number;
  unit: Unit;
  units: number;
  scenarios: number;
  /** With fewer, no difference can be supported. */
  unitsNeeded: number;
  p: number;
  /** Best first. */
  places: Place[];
}

interface Cell {
  content: string | Node;
  /** For sorting. */
  value: string | Maybe;
  /** For CSV, at full precision: one for each of the heading's `fields`. Default: `value`. */
  exact?: (string | Maybe)[];
}

interface Heading {
  text: string;
  /** What the address calls it when the table is sorted by it. Default: `text`. */
  id?: string;
  group?: string;
  /** In place of the text. */
  content?: Node;
  below?: Node;
  foot?: string | Node;
  hint?: string;
  fields?: string[];
  /** For CSV: the number of scenarios behind each field. */
  behind?: number[];
  isText?: boolean;
  /** It names the rows, and stays in view while they scroll. */
  isName?: boolean;
  /** The first click sorts from high to low. */
  descending?: boolean;
}
